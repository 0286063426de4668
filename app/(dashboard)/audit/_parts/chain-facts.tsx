import { Facts, Hash, TextLink, Time } from "@/app/_components";
import type { EventOf } from "@/lib/engine/events";
import { formatMoney, formatPercent } from "@/lib/format";
import type { ApprovalChain } from "@/lib/server/audit/approval-chain";
import { inWords, rolesThen } from "./governance-table";

/** From the log to the start, in the order that it happened. */
export function ChainFacts({ started, chain }: { started: EventOf<"started">; chain: ApprovalChain }) {
  const { terms, revisionHash } = started;
  const money = (minor: number) => formatMoney(minor, terms.currency);
  const { lowestMinor, highestMinor, stepMinor } = terms.ladder;
  const bound = `The baseline earns at least ${money(terms.certificate.lowerBoundMinor)} an offer`;
  const ladder = `${money(lowestMinor)} to ${money(highestMinor)} in steps of ${money(stepMinor)}`;
  return (
    <Facts
      items={[
        chain.certificate && {
          label: "Log",
          value: <TextLink href={`/logs/${chain.certificate.log.id}`}>{chain.certificate.log.name}</TextLink>,
        },
        {
          label: "Certificate",
          value: chain.certificate ? (
            <TextLink href={`/certificates/${chain.certificate.id}`}>{bound}</TextLink>
          ) : (
            bound
          ),
          hint: <Hash value={terms.certificate.hash} />,
        },
        ...chain.steps.map((step) => ({
          label: inWords(step.type.replace("launch.", "")),
          value: step.actorName,
          hint: (
            <>
              {typeof step.data.gateTitle === "string" && `Gate: “${step.data.gateTitle}”. `}
              <Time at={step.atMs} />
              {step.data.revisionHash !== revisionHash && ", on an earlier revision"}. Roles held then:{" "}
              {rolesThen(step)}.
            </>
          ),
        })),
        {
          label: "Revision that ran",
          value: chain.launchId ? <TextLink href={`/launches/${chain.launchId}`}>{ladder}</TextLink> : ladder,
          hint: (
            <>
              Slack β {formatPercent(terms.beta)}, allowance {money(terms.allowanceMinor)}.{" "}
              <Hash value={revisionHash} />
            </>
          ),
        },
      ]}
    />
  );
}
