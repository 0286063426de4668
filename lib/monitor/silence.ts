import { FALSE_ALARM, restartThreshold } from "./false-alarms";

/** How many admitted offers the learner's recent conversion is averaged over, roughly. */
const MEMORY = 2_000;

/** Watches settled first offers for a run with no purchase that chance cannot explain. */
export interface SilenceDetector {
  seen: number;
  /** The current run, and −ln of its chance. */
  unsold: number;
  evidence: number;
  /** Fading counts of admitted offers. */
  admitted: number;
  admittedSales: number;
  /** What each admitted refusal adds to the evidence, fixed when the run began. */
  admittedEvidence: number;
}

export function openSilenceDetector(): SilenceDetector {
  return { seen: 0, unsold: 0, evidence: 0, admitted: 0, admittedSales: 0, admittedEvidence: 0 };
}

export function observeSale(detector: SilenceDetector, admitted: boolean): void {
  if (admitted) countAdmitted(detector, 1);
  detector.seen++;
  detector.unsold = 0;
  detector.evidence = 0;
  // The learner's prices have no certificate, so only half of their own recent conversion is expected of them.
  detector.admittedEvidence = -Math.log1p(-detector.admittedSales / (2 * detector.admitted + 100));
}

/** Returns whether the run is now too long. `baselineChance` is null for an offer that was admitted to the learner. */
export function observeRefusal(detector: SilenceDetector, baselineChance: number | null): boolean {
  if (baselineChance === null) countAdmitted(detector, 0);
  detector.seen++;
  detector.unsold++;
  detector.evidence += baselineChance === null ? detector.admittedEvidence : -Math.log1p(-baselineChance);
  return (
    detector.evidence >= LEAST_EVIDENCE && detector.evidence >= restartThreshold(detector.seen, FALSE_ALARM.silence)
  );
}

const LEAST_EVIDENCE = restartThreshold(0, FALSE_ALARM.silence);

function countAdmitted(detector: SilenceDetector, sales: number): void {
  detector.admitted += 1 - detector.admitted / MEMORY;
  detector.admittedSales += sales - detector.admittedSales / MEMORY;
}
