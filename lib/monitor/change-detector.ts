import { FALSE_ALARM, restartThreshold } from "./false-alarms";

/** The falls below R̲0 that are watched for, each by a CUSUM of its own. */
const FALLS = [0.05, 0.1, 0.2, 0.5];

interface Cusum {
  /** The likelihood ratio since it last stood at 1, with the quotes and revenue since then. */
  ratio: number;
  quotes: number;
  revenueMinor: number;
}

export interface ChangeDetector {
  seen: number;
  cusums: Cusum[];
}

/** The stretch of baseline quotes that earned too little. */
export interface Shortfall {
  quotes: number;
  revenueMinor: number;
}

export interface Certified {
  lowerBoundMinor: number;
  highestBaselineMinor: number;
}

export function openChangeDetector(seen = 0): ChangeDetector {
  return { seen, cusums: FALLS.map(() => ({ ratio: 1, quotes: 0, revenueMinor: 0 })) };
}

/** The least chance of a sale that the certificate implies for a baseline quote. */
export function certifiedSaleChance(certified: Certified): number {
  return Math.min(certified.lowerBoundMinor / certified.highestBaselineMinor, 0.999);
}

const LEAST_ALARM_RATIO = Math.exp(restartThreshold(0, FALSE_ALARM.staleCertificate / FALLS.length));

/**
 * Takes the next settled first offer at the baseline. Each factor is linear in revenue and has mean at most 1 while
 * the baseline earns R̲0, whatever its prices. A CUSUM never goes below 1, so good months bank no credit.
 */
export function observeBaseline(
  detector: ChangeDetector,
  certified: Certified,
  revenueMinor: number,
): Shortfall | null {
  const chance = certifiedSaleChance(certified);
  const share = Math.min(1, revenueMinor / certified.highestBaselineMinor);
  detector.seen++;
  let leader = detector.cusums[0];
  for (let index = 0; index < FALLS.length; index++) {
    const cusum = detector.cusums[index];
    const kept = 1 - FALLS[index];
    const factor = share * kept + ((1 - share) * (1 - kept * chance)) / (1 - chance);
    cusum.ratio = Math.min(1e100, Math.max(1, cusum.ratio * factor));
    cusum.quotes = cusum.ratio === 1 ? 0 : cusum.quotes + 1;
    cusum.revenueMinor = cusum.ratio === 1 ? 0 : cusum.revenueMinor + revenueMinor;
    if (cusum.ratio > leader.ratio) leader = cusum;
  }
  const alarmed =
    leader.ratio >= LEAST_ALARM_RATIO &&
    Math.log(leader.ratio) >= restartThreshold(detector.seen, FALSE_ALARM.staleCertificate / FALLS.length);
  return alarmed ? { quotes: leader.quotes, revenueMinor: leader.revenueMinor } : null;
}
