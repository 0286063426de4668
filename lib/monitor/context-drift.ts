import type { Encoder } from "@/lib/engine/encoder";
import { levelName, type FeatureValue } from "@/lib/engine/features";
import { FALSE_ALARM } from "./false-alarms";

type EncodedFeature = Encoder["features"][number];

const NUMBER_CELLS = 10;
/** Samples compared at a time. */
export const DRIFT_WINDOW = 1_000;
/** A smaller shift in share than this is not worth anyone's morning. */
const TOLERANCE = 0.05;

/** The group of customers whose share moved most. */
export interface Shift {
  group: string;
  loggedShare: number;
  liveShare: number;
}

/** Counts by cell. The last cell is for values that are blank, of the wrong type or of an unknown level. */
export function emptyCells(feature: EncodedFeature): number[] {
  const known = feature.type === "number" ? NUMBER_CELLS : feature.type === "boolean" ? 2 : feature.levels.length;
  return new Array<number>(known + 1).fill(0);
}

export function countValue(cells: number[], feature: EncodedFeature, value: FeatureValue): void {
  let cell = -1;
  if (feature.type === "category") {
    if (value !== null) cell = feature.levels.indexOf(levelName(value));
  } else if (feature.type === "boolean") {
    if (typeof value === "boolean") cell = Number(value);
  } else if (typeof value === "number" && Number.isFinite(value)) {
    const place = (value - feature.low) / (feature.high - feature.low || 1);
    cell = Math.max(0, Math.min(NUMBER_CELLS - 1, Math.floor(place * NUMBER_CELLS)));
  }
  cells[cell < 0 ? cells.length - 1 : cell]++;
}

export function cellTotal(cells: number[]): number {
  return cells.reduce((total, count) => total + count, 0);
}

/**
 * The largest shift in share, if it exceeds the tolerance by more than Hoeffding's radius for the two samples.
 * `comparison` counts from 1 across features and windows, and the kth is given α/(k(k + 1)).
 */
export function findShift(feature: EncodedFeature, logged: number[], live: number[], comparison: number): Shift | null {
  const [loggedCount, liveCount] = [cellTotal(logged), cellTotal(live)];
  const alpha = FALSE_ALARM.contextDrift / (comparison * (comparison + 1));
  const radius = Math.sqrt((Math.log((2 * logged.length) / alpha) / 2) * (1 / loggedCount + 1 / liveCount));
  let largest: Shift | null = null;
  let gap = TOLERANCE + radius;
  for (let cell = 0; cell < logged.length; cell++) {
    // Numbers are compared by their share below each cut, which sees a shift that is spread over many cells.
    const from = feature.type === "number" && cell < NUMBER_CELLS ? 0 : cell;
    const loggedShare = cellTotal(logged.slice(from, cell + 1)) / loggedCount;
    const liveShare = cellTotal(live.slice(from, cell + 1)) / liveCount;
    if (!(Math.abs(liveShare - loggedShare) > gap)) continue;
    gap = Math.abs(liveShare - loggedShare);
    largest = { group: `${feature.name} ${describeCell(feature, cell, logged.length)}`, loggedShare, liveShare };
  }
  return largest;
}

function describeCell(feature: EncodedFeature, cell: number, cells: number): string {
  if (cell === cells - 1) return "is blank or unknown";
  if (feature.type === "category") return `is "${feature.levels[cell]}"`;
  if (feature.type === "boolean") return `is ${cell === 1}`;
  if (cell === NUMBER_CELLS - 1) return "is given";
  return `is below ${Number((feature.low + ((cell + 1) / NUMBER_CELLS) * (feature.high - feature.low)).toPrecision(3))}`;
}
