import { ActionForm, Columns, JobProgress, Section } from "@/app/_components";
import { formatNumber } from "@/lib/format";
import { listTrailChecks, runningTrailCheck } from "@/lib/server/audit/check-trail";
import { describeTally } from "@/lib/verify/report";
import { CheckResult } from "../../_parts/check-result";
import { check } from "../../actions";

export async function CheckSection({ mayRun }: { mayRun: boolean }) {
  // In this order, a check that ends in between is seen as one or the other.
  const jobId = await runningTrailCheck();
  const [last = null] = await listTrailChecks(1);
  const tally = last?.report.ok && describeTally(last.report.tally);
  return (
    <Section
      title="The server’s own check"
      description="Once a day Floorline runs the auditor’s verifier over the whole trail, and compares the stored quotes and budgets with it."
      actions={mayRun && !jobId && <ActionForm action={check} submit="Check now" variant="secondary" />}
    >
      {jobId ? <JobProgress jobId={jobId} label="Checking the trail" /> : <CheckResult check={last} />}
      {tally && !jobId && (
        <Columns>
          <Counts title="Checked" counts={tally.checked} />
          <Counts title="Could not be checked" counts={tally.unchecked} />
        </Columns>
      )}
    </Section>
  );
}

function Counts({ title, counts }: { title: string; counts: [string, number][] }) {
  return (
    <div>
      <h3 className="font-medium">{title}</h3>
      <dl className="divide-y">
        {counts.map(([label, count]) => (
          <div key={label} className="flex justify-between gap-4 py-1.5">
            <dt className="text-muted">{label}</dt>
            <dd className="tabular-nums">{formatNumber(count)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
