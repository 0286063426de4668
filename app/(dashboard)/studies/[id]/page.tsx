import { RiDownloadLine } from "@remixicon/react";
import {
  Badge,
  ButtonLink,
  Callout,
  Columns,
  Facts,
  JobProgress,
  Lead,
  PageHeader,
  Section,
  Time,
} from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { formatCount, formatNumber, formatPercent } from "@/lib/format";
import { can } from "@/lib/server/accounts/actor";
import { actorNames } from "@/lib/server/accounts/queries";
import { readStudy } from "@/lib/server/studies/queries";
import { exampleMarket } from "@/lib/simulate/example-markets";
import { STUDIES, STUDY_LEARNERS } from "@/lib/simulate/studies/settings";
import { StudyDialog } from "../study-dialog";
import { FigureCard } from "./figure-card";

export const metadata = { title: "Study" };

export default async function StudyPage({ params }: { params: Promise<{ id: string }> }) {
  const actor = await requireActor("view");
  const { id, settings, result, error, startedBy, createdAt } = await readStudy((await params).id);
  const { title, question } = STUDIES[settings.kind];
  const { name, floor, ceiling, step, valuation, baseline, shoppers } = exampleMarket(settings.market);
  const names = await actorNames([startedBy]);
  return (
    <>
      <PageHeader
        title={title}
        description={question}
        breadcrumbs={[{ label: "Studies", href: "/studies" }]}
        badge={<Badge>Simulated</Badge>}
        actions={
          <>
            {can(actor, "studies.run") && <StudyDialog trigger="Change and run again" settings={settings} />}
            {result && (
              <ButtonLink href={`/api/v1/studies/${id}/csv`}>
                <RiDownloadLine aria-hidden />
                Download CSV
              </ButtonLink>
            )}
          </>
        }
      />
      {error && (
        <Callout tone="bad" title="The study failed">
          {error}
        </Callout>
      )}
      {!result && !error && <JobProgress jobId={id} label="Running the study" />}
      {result && <Lead>{result.finding}</Lead>}
      {result && (
        <Columns>
          {result.figures.map((figure) => (
            <FigureCard key={figure.title} {...figure} />
          ))}
        </Columns>
      )}
      <Section
        title="Settings"
        description="Money is in the market’s own units. The same settings always give the same figures."
      >
        <Facts
          items={[
            {
              label: "Market",
              value: name,
              hint:
                `Prices from ${formatNumber(floor)} to ${formatNumber(ceiling)} in steps of ${formatNumber(step)}, a baseline of about ` +
                `${formatNumber(baseline.intercept)}, and ${formatCount(valuation.slopes.length, "feature")}. ` +
                `${formatPercent(shoppers)} of visitors would buy at some price.`,
            },
            { label: "Learner", value: STUDY_LEARNERS[settings.learner].label },
            {
              label: "Log",
              value: formatCount(settings.logRows, "row"),
              hint: settings.kind !== "overlap" && "5% of them randomized.",
            },
            settings.kind !== "horizon" && { label: "Live quotes", value: formatNumber(settings.rounds) },
            {
              label: "Refusals known",
              value: settings.delay > 0 ? `${formatCount(settings.delay, "quote")} later` : "At once",
            },
            settings.kind !== "bins" && { label: "Runs averaged", value: settings.seeds },
            { label: "Started", value: <Time at={createdAt} />, hint: `By ${names[startedBy]}` },
          ]}
        />
      </Section>
    </>
  );
}
