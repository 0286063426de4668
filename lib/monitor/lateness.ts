/**
 * Recent purchases, and those among them that were reported after their window had closed. Late ones never train, while
 * the refusals around them do, so the model takes demand to be lower than it is.
 */
export interface Lateness {
  purchases: number;
  late: number;
  isCommon: boolean;
}

const MEMORY_PURCHASES = 1_000;
const LEAST_LATE = 20;
const COMMON_SHARE = 0.05;

export function openLateness(): Lateness {
  return { purchases: 0, late: 0, isCommon: false };
}

export function observeLateness(lateness: Lateness, purchases: number, late: number): void {
  if (purchases === 0) return;
  const kept = Math.exp(-purchases / MEMORY_PURCHASES);
  lateness.purchases = lateness.purchases * kept + purchases;
  lateness.late = lateness.late * kept + late;
  const share = lateness.late / lateness.purchases;
  // It takes more to clear than to raise, so that the alert does not flap.
  lateness.isCommon = lateness.isCommon
    ? share > COMMON_SHARE / 2
    : share > COMMON_SHARE && lateness.late >= LEAST_LATE;
}
