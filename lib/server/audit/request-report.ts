import { z } from "zod";
import { daySchema } from "@/lib/day-range";
import { hashOf } from "@/lib/ledger/canonical";
import { Refusal } from "@/lib/refusal";
import { now } from "../clock";
import { db } from "../db/client";
import { enqueueJob } from "../jobs/enqueue-job";
import { computeReport, planReport, type PriceReport, type ReportPlan } from "./price-report";
import { rangesFor, scopeSchema } from "./quote-filters";

export const REPORT_JOB = "price-report";
/** A range up to this size is read while the page waits. The lowest price costs far less to find. */
const INLINE_EVENTS = 4_000;
const FRESH_FOR_MS = 600_000;

export const reportQuerySchema = scopeSchema.required({ product: true }).extend({
  before: daySchema
    .optional()
    .describe("The day whose 30 days before are searched for the lowest price. Today unless given"),
});
export type ReportQuery = z.infer<typeof reportQuerySchema>;

export async function reportFor(query: ReportQuery) {
  const [range] = await rangesFor(query);
  return requestReport(await planReport(range, query.before, query.timeZone), query);
}

/**
 * A small report at once, and a large one through a job: asking again gives its progress and then its result.
 * `name` identifies the question, since the plan's range grows while quotes arrive.
 */
export async function requestReport(
  plan: ReportPlan,
  name: unknown,
): Promise<{ report: PriceReport; plan: ReportPlan } | { jobId: string }> {
  const { range, prior } = plan;
  if (range.high - range.low + (prior.high - prior.low) / 20 <= INLINE_EVENTS)
    return { plan, report: await computeReport(plan) };

  const key = hashOf([name, prior.day]);
  const finishedAt = { gt: new Date(now() - FRESH_FOR_MS) };
  const done = await db().job.findFirst({
    where: { type: REPORT_JOB, input: { contains: key }, finishedAt },
    orderBy: { createdAt: "desc" },
  });
  if (done?.result) return { plan, report: JSON.parse(done.result) };
  if (done?.error) throw new Refusal("unavailable", done.error);
  return {
    jobId: await db().$transaction((transaction) => enqueueJob(transaction, REPORT_JOB, { ...plan, key }, key)),
  };
}
