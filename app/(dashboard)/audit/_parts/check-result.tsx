import { Callout, Time } from "@/app/_components";
import { formatCount } from "@/lib/format";
import type { TrailCheck } from "@/lib/server/audit/check-trail";
import { describeFailure } from "@/lib/verify/report";

export function CheckResult({ check }: { check: TrailCheck | null }) {
  if (!check)
    return (
      <Callout title="The trail has not been checked yet">
        The first check runs within minutes of the first launch.
      </Callout>
    );
  const { failure, tally } = check.report;
  return (
    <Callout tone={failure ? "bad" : "good"} title={failure ? "The trail failed its check" : "The trail verified"}>
      {failure
        ? describeFailure(failure)
        : `${formatCount(tally.events, "event")} matched their signed checkpoints, and ${formatCount(tally.pricesReplayed, "price")} replayed`}
      . Checked <Time at={check.finishedAt} />.
    </Callout>
  );
}
