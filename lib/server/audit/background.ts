import { HOUR_MS } from "@/lib/durations";
import type { Background } from "../jobs/definitions";
import { CHECK_JOB, checkTrail, scheduleTrailCheck } from "./check-trail";
import { computeReport, type ReportPlan } from "./price-report";
import { REPORT_JOB } from "./request-report";
import { applyRetention } from "./retention";
import { signCheckpoints } from "./sign-checkpoints";

export const background: Background = {
  jobs: {
    [CHECK_JOB]: async (_input, job) => (await checkTrail(job.progress)).ok,
    [REPORT_JOB]: (plan: ReportPlan, job) => computeReport(plan, (share) => job.progress(share, "Reading quotes")),
  },
  routines: {
    "sign-checkpoints": { everyMs: 10_000, run: signCheckpoints },
    "schedule-trail-check": { everyMs: 600_000, run: scheduleTrailCheck },
    "apply-retention": { everyMs: HOUR_MS, run: applyRetention },
  },
};
