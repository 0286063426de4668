import { dayRange } from "@/lib/day-range";
import { REASONS } from "@/lib/engine/reasons";
import { customersToVerdict, measureLift } from "@/lib/monitor/lift";
import { splitRevenueChange } from "@/lib/monitor/revenue-split";
import { periodsToCompare, timeAxis, type Span } from "@/lib/monitor/time-axis";
import { FINE_SLOT_MS, openWatch, SLOT_MS, watchChange, type Watch } from "@/lib/monitor/watch";
import { now } from "../clock";
import { sql } from "../db/client";
import type { DeploymentState } from "../deployments/queries";
import { readCohorts, settledUntil, type Watched } from "./read-cohorts";
import { addUp, readBudgetPoints, readSettledSales, readSteps } from "./read-rollups";
import { readShadow } from "./read-shadow";
import { readTimeline } from "./read-timeline";

export interface ReportFilter {
  from?: string;
  until?: string;
  /** The first day of the period to compare revenue with. */
  versus?: string;
  timeZone: string;
}

/** All that the deployment page shows of a range of days, read from rollups alone. By default, since the promise began. */
export async function readReport(deployment: DeploymentState, filter: ReportFilter, unitCostMinor: number | null) {
  const { streamId, counters } = deployment;
  const days = dayRange(filter, filter.timeZone);
  const versusMs = dayRange({ from: filter.versus }, filter.timeZone).fromMs;
  const watch = await readWatch(deployment);
  const watched = { streamId, counters, watch };
  const slotMs = (atMs: number) => (atMs < watch.fineUntilMs ? FINE_SLOT_MS : SLOT_MS);

  const promise = days.untilMs === undefined ? counters.promises[counters.promises.length - 1] : counters.promises[0];
  const startMs = Math.max(days.fromMs ?? promise.startedAtMs, counters.promises[0].startedAtMs);
  const endMs = counters.status === "retired" ? counters.lastAtMs : Math.max(now(), counters.lastAtMs);
  const fromMs = startMs - (startMs % slotMs(startMs));
  const span = { fromMs, untilMs: Math.max(fromMs, Math.min(days.untilMs ?? Infinity, endMs + 1)) };
  const axis = timeAxis(span, filter.timeZone, watch.fineUntilMs);
  const settledMs = Math.min(span.untilMs, settledUntil(watched));
  const periods = periodsToCompare(
    { fromMs, untilMs: settledMs },
    watch.revisions[0].atMs,
    slotMs(settledMs),
    versusMs,
  );

  const [steps, points, marks, lift, compared] = await Promise.all([
    readSteps(streamId, axis.edges, span),
    readBudgetPoints(streamId, axis.edges, span),
    readTimeline(streamId, span.untilMs),
    readLift(watched, { ...span, fromSeq: days.fromMs === undefined ? promise.startedSeq : 0 }, unitCostMinor),
    periods && Promise.all([readSettledSales(streamId, periods.earlier), readSettledSales(streamId, periods.later)]),
  ]);
  const factors = compared && splitRevenueChange(...compared);
  return {
    span,
    axis,
    steps,
    points,
    marks: marks.filter(({ atMs, excluded }) => Math.max(atMs, excluded?.untilMs ?? 0) >= fromMs),
    total: addUp(steps),
    reasons: REASONS.map((reason) => ({ reason, ...addUp(steps.filter((step) => step.reason === reason)) })),
    ...lift,
    change: compared && factors && { earlier: compared[0], later: compared[1], factors },
    baseline: watch.evidence.baseline,
    shadow: await readShadow(deployment),
    /** Events that these figures have yet to take in. */
    backlog: Math.max(0, counters.events - watch.followed),
  };
}
export type Report = Awaited<ReturnType<typeof readReport>>;

async function readWatch({ streamId, started }: DeploymentState): Promise<Watch> {
  const [row] = await sql<{ state: string }>("SELECT state FROM stream_watches WHERE stream_id = $1", [streamId]);
  const watch: Watch = row ? JSON.parse(row.state) : openWatch();
  if (watch.revisions.length === 0) watchChange(watch, started);
  return watch;
}

async function readLift(watched: Watched, range: Span & { fromSeq: number }, unitCostMinor: number | null) {
  const { gross, net, margin, waiting, customersPerMs } = await readCohorts(watched, range, unitCostMinor ?? 0);
  const lift = measureLift(gross);
  const needed = lift?.verdict === "unclear" ? customersToVerdict(gross) : null;
  return {
    lift,
    netLift: measureLift(net),
    marginLiftMinor: unitCostMinor === null ? null : (measureLift(margin)?.liftMinor ?? null),
    waitingCustomers: waiting,
    timeLeft: needed === null ? null : { customers: needed, durationMs: needed / customersPerMs },
  };
}
