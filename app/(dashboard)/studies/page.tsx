import { RiFlaskLine } from "@remixicon/react";
import { AutoRefresh, Badge, EmptyState, PageHeader, Pager, Section, Table, TextLink, Time } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { can } from "@/lib/server/accounts/actor";
import { listStudies, type StudyView } from "@/lib/server/studies/queries";
import { STUDIES, STUDY_LEARNERS, studySettingsSchema } from "@/lib/simulate/studies/settings";
import { StudyDialog } from "./study-dialog";

export const metadata = { title: "Studies" };

function Outcome({ result, status, error }: StudyView) {
  if (result) return result.finding;
  return status === "failed" ? (
    <>
      <Badge tone="bad">Failed</Badge> {error}
    </>
  ) : (
    <Badge tone="info">Running</Badge>
  );
}

export default async function StudiesPage({ searchParams }: { searchParams: SearchParams }) {
  const mayRun = can(await requireActor("view"), "studies.run");
  const { studies, next } = await listStudies((await readFilters(searchParams)).after);
  return (
    <>
      <PageHeader
        title="Studies"
        description="Test the learners and the safety gate on made-up markets, where the best price is known. Studies run the engine that serves your prices, and touch no customer."
      />
      {studies.some(({ status }) => status === "queued" || status === "running") && <AutoRefresh everyMs={2_000} />}
      {mayRun && (
        <div className="grid gap-4 sm:grid-cols-2 xl:grid-cols-4">
          {Object.entries(STUDIES).map(([kind, { title, question }]) => (
            <section
              key={kind}
              aria-label={title}
              className="flex flex-col items-start gap-1 rounded-lg border bg-surface p-4"
            >
              <h2 className="font-semibold">{title}</h2>
              <p className="grow pb-2 text-muted">{question}</p>
              <StudyDialog trigger="Set up" settings={studySettingsSchema.parse({ kind })} />
            </section>
          ))}
        </div>
      )}
      <Section title="Results" flush>
        <Table
          label="Studies"
          rows={studies}
          rowKey={({ id }) => id}
          empty={
            <EmptyState title="No studies yet" icon={<RiFlaskLine />}>
              {mayRun
                ? "Start with “Cold against warm start”. It takes a few seconds."
                : "A product manager or an approver can run one."}
            </EmptyState>
          }
          columns={[
            {
              header: "Study",
              className: "min-w-48",
              cell: ({ id, settings }) => (
                <>
                  <TextLink href={`/studies/${id}`}>{STUDIES[settings.kind].title}</TextLink>
                  <div className="text-xs text-muted">
                    {settings.market} · {STUDY_LEARNERS[settings.learner].label}
                  </div>
                </>
              ),
            },
            { header: "Finding", className: "min-w-72", cell: (study) => <Outcome {...study} /> },
            {
              header: "Started",
              className: "whitespace-nowrap text-muted",
              cell: ({ createdAt }) => <Time at={createdAt} />,
            },
          ]}
        />
        <Pager next={next} />
      </Section>
    </>
  );
}
