import { Callout, CodeBlock, Facts, Section, Time } from "@/app/_components";
import { formatCount, formatMoney, formatPercent } from "@/lib/format";
import type { EvidencePack } from "@/lib/server/audit/evidence-pack";
import { ChainFacts } from "../_parts/chain-facts";
import { CheckResult } from "../_parts/check-result";
import { EpisodeTable } from "../_parts/episode-table";
import { GovernanceTable } from "../_parts/governance-table";
import { ReportSections } from "../_parts/report-sections";

export function Pack({ pack, madeBy }: { pack: EvidencePack; madeBy: string }) {
  const { plan, period, report, forced } = pack;
  const { currency, key, simulated } = plan.range;
  return (
    <>
      {simulated && <Callout tone="warn" title="This product’s data is simulated" />}
      <Section>
        <Facts
          items={[
            { label: "Product", value: key },
            {
              label: "From",
              value: period.fromMs === undefined ? "The first quote" : <Time at={period.fromMs} style="second" />,
            },
            {
              label: "Until",
              value: <Time at={Math.min(period.untilMs ?? Infinity, report.madeAtMs)} style="second" />,
            },
            { label: "Made by", value: madeBy, hint: <Time at={report.madeAtMs} /> },
          ]}
        />
      </Section>
      <ReportSections report={report} plan={plan} />
      {pack.launches.map((launch) => (
        <Launch key={launch.started.seq} {...launch} />
      ))}
      <Section
        flush
        title="Forced baseline plays"
        description={forced.next !== null && "The latest episodes. The CSV export has them all."}
      >
        <EpisodeTable episodes={forced.episodes} currency={currency} />
      </Section>
      <Section
        flush
        title="Governance changes to this product"
        description={pack.hasMoreChanges && "The latest changes. The CSV export has them all."}
      >
        <GovernanceTable events={pack.changes} empty="Nothing changed in this period." />
      </Section>
      <Section
        title="Proof"
        description="This pack is the server’s own summary. The checkpoints below commit it to the events behind it, which floorline verify checks from an export."
      >
        <CheckResult check={pack.lastCheck} />
        <CodeBlock wrap label="Public key" code={pack.publicKey} />
        {pack.heads.map(
          ({ streamId, productName, note }) =>
            note && (
              <CodeBlock wrap key={streamId} label={`Checkpoint of ${productName ?? "governance"}`} code={note} />
            ),
        )}
      </Section>
    </>
  );
}

function Launch({ started, chain, promise }: EvidencePack["launches"][number]) {
  const money = (minor: number) => formatMoney(minor, started.terms.currency);
  const budget = promise?.first;
  const isBroken = budget && budget.lowestHeadroomMinor < 0;
  return (
    <Section
      className="break-inside-avoid"
      title={
        <>
          Launch started <Time at={started.atMs} />
        </>
      }
    >
      {budget && (
        <Callout
          tone={isBroken ? "bad" : "good"}
          title={isBroken ? "Revenue fell below the promised floor" : "Revenue has stayed above the promised floor"}
        >
          The promise, with {formatPercent(1 - budget.delta)} confidence, is {money(budget.floorMinor)} for each first
          offer, less an allowance of {money(budget.allowanceMinor)}. Over its whole life so far,{" "}
          {formatCount(budget.settled, "settled offer")} earned {money(budget.settledRevenueMinor)}. At its lowest,
          revenue was {money(Math.abs(budget.lowestHeadroomMinor))} {isBroken ? "below" : "above"} the floor.
        </Callout>
      )}
      <ChainFacts started={started} chain={chain} />
    </Section>
  );
}
