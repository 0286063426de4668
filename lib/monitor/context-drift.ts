import { DAY_MS } from "@/lib/durations";
import { encodeCell, encodeFeatures, type Encoder, type FeatureEncoder } from "@/lib/engine/encoder";
import type { FeatureValues } from "@/lib/engine/features";
import type { Terms } from "@/lib/engine/terms";
import { bisect } from "@/lib/numeric/bisect";
import { FALSE_ALARM } from "./false-alarms";

const NUMBER_CELLS = 10;
/** Samples compared at a time. */
const WINDOW = 1_000;
/** A market feature may be the hour or the weekday, so only a whole week of it is like the log. */
const MARKET_SPAN_MS = 7 * DAY_MS;
/** A smaller shift in share than this is not worth anyone's morning. */
const TOLERANCE = 0.05;

/** The group of customers whose share moved most. */
export interface Shift {
  group: string;
  loggedShare: number;
  liveShare: number;
}

/** One revision's comparison with its certified log, with an entry for each feature of the encoder. */
export interface Drift {
  comparisons: number;
  features: { logged: number[]; live: number[]; sinceMs: number; shift: Shift | null }[];
}

export function openDrift(logged: number[][], atMs: number): Drift {
  const features = logged.map((cells) => ({ logged: cells, live: cells.map(() => 0), sinceMs: atMs, shift: null }));
  return { comparisons: 0, features };
}

/** Takes a sample of first offers. A feature is judged afresh each time its window is full. */
export function observeContexts(
  drift: Drift,
  terms: Pick<Terms, "encoder" | "features">,
  sample: FeatureValues[],
  atMs: number,
): void {
  terms.encoder.features.forEach((feature, index) => {
    const watched = drift.features[index];
    const encoder = encoderOf(feature);
    for (const values of sample) countContext(watched.live, feature, encodeFeatures(encoder, values));
    const isMarket = terms.features.some((known) => known.name === feature.name && known.class === "market");
    if (cellTotal(watched.live) < WINDOW || (isMarket && atMs - watched.sinceMs < MARKET_SPAN_MS)) return;
    watched.shift = findShift(feature, watched.logged, watched.live, ++drift.comparisons);
    watched.live.fill(0);
    watched.sinceMs = atMs;
  });
}

/** Counts by cell. The last cell is for values that are blank, unusable or of an unknown level. */
export function emptyCells(feature: FeatureEncoder): number[] {
  const known = feature.type === "number" ? NUMBER_CELLS : feature.type === "boolean" ? 2 : feature.levels.length;
  return new Array<number>(known + 1).fill(0);
}

/** The encoder of one feature, under which a blank is unusable. Logged and live values are both counted through it. */
export function encoderOf(feature: FeatureEncoder): Encoder {
  return { version: 1, features: [{ ...feature, blanks: false }] };
}

export function countContext(cells: number[], feature: FeatureEncoder, context: number[] | Float64Array | null): void {
  let cell = -1;
  if (context && feature.type === "category") cell = context.indexOf(1, 1) - 1;
  else if (context) cell = Math.min(cells.length - 2, Math.floor(((context[1] + 1) / 2) * (cells.length - 1)));
  cells[cell < 0 ? cells.length - 1 : cell]++;
}

function cellTotal(cells: number[]): number {
  return cells.reduce((total, count) => total + count, 0);
}

/**
 * The largest shift in share, if it exceeds the tolerance by more than Hoeffding's radius for the two samples.
 * `comparison` counts from 1 across features and windows, and the kth is given α/(k(k + 1)).
 */
function findShift(feature: FeatureEncoder, logged: number[], live: number[], comparison: number): Shift | null {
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

function describeCell(feature: FeatureEncoder, cell: number, cells: number): string {
  if (cell === cells - 1) return "is blank or unknown";
  if (feature.type === "category") return `is "${feature.levels[cell]}"`;
  if (feature.type === "boolean") return `is ${cell === 1}`;
  if (cell === NUMBER_CELLS - 1) return "is given";
  const context = [0];
  const isInCell = (value: number) =>
    encodeCell(feature, value, context, 0) && context[0] < (2 * (cell + 1)) / NUMBER_CELLS - 1;
  return `is below ${Number(bisect(feature.low, feature.high, isInCell, 30).toPrecision(3))}`;
}
