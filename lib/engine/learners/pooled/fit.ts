import { choleskyOrThrow, invert } from "@/lib/numeric/cholesky";
import { ROW_BASELINE, ROW_LEARNED, type FitInput, type TrainingRows } from "../contract";
import { designMatrix } from "../coverage";
import { meanContext, selectRows } from "../rows";
import { OPTIMISM } from "./blend";
import { baselineIsUnexplained, findDisagreement } from "./disagreement";
import { fitScales } from "./fit-scales";
import type { PooledModel } from "./model";

/** A fit reads at most this many of the newest rows of each kind, which bounds its cost. */
const MOST_ROWS_OF_A_KIND = 100_000;
/** With fewer random rows than this there is no curve, and the μ rule draws. */
const LEAST_DRAWS = 40;
const MOST_RETRIES = 4;

/** Fits on every row that can be trusted, leaving out baseline rows or old ones when they disagree with the rest. */
export function fitPooled({ ladder, log, live, previous }: FitInput<PooledModel>): PooledModel {
  const parts = live ? [log, live] : [log];
  const before = previous?.model;
  const liveRows = before ? before.liveRows + previous.newRows : (live?.count ?? 0);
  let freshRows = before && before.freshRows !== null ? before.freshRows + previous.newRows : null;
  let trustsBaseline = before?.trustsBaseline ?? true;

  for (let retry = 0; ; retry++) {
    const { rows, ages } = usableRows(
      parts,
      freshRows === null ? null : Math.min(freshRows, live?.count ?? 0),
      trustsBaseline,
    );
    const { design, draws, sales } = designMatrix(rows);
    const start = retry === 0 && before?.curves.length ? before : undefined;
    const optimism = optimismFor(rows, freshRows ?? liveRows);
    const problem = { ladder, rows, mean: meanContext(rows), narrow: start?.narrow ?? false, optimism };
    // A scale that lost is given another hearing each time the live rows double.
    const rehear = !start || doublings(start.liveRows) !== doublings(liveRows);
    const fitted = draws < LEAST_DRAWS ? null : fitScales(problem, start ?? { curves: [], dropped: [] }, rehear);
    if (fitted && retry < MOST_RETRIES) {
      const toleranceMinor = Math.max(1, (ladder.highestMinor - ladder.lowestMinor) / 200);
      const firstLive = ages.findIndex((age) => age <= (live?.count ?? 0));
      const liveKept = firstLive < 0 ? 0 : rows.count - firstLive;
      const found = findDisagreement(rows, fitted.likeliest, liveKept, baselineIsUnexplained(rows, toleranceMinor));
      if (found?.cause === "baseline") trustsBaseline = false;
      if (found?.cause === "shift") freshRows = ages[rows.count - found.freshRows];
      if (found) continue;
    }
    const inverse = Array.from(invert(choleskyOrThrow(design, rows.width)));
    return {
      kind: "pooled",
      version: 1,
      liveRows,
      meanContext: problem.mean,
      coverage: { inverse, mu: muFor(rows.width, draws, sales), draws },
      curves: fitted?.curves ?? [],
      dropped: fitted?.dropped ?? [],
      narrow: fitted?.narrow ?? false,
      freshRows,
      trustsBaseline,
    };
  }
}

/** `ages` counts, for each row kept, all rows from it to the newest. */
function usableRows(parts: TrainingRows[], freshRows: number | null, trustsBaseline: boolean) {
  const total = parts.reduce((sum, part) => sum + part.count, 0);
  const remaining = [0, 0, 0];
  for (const part of parts) for (let row = 0; row < part.count; row++) remaining[part.kind[row]]++;
  const ages = new Int32Array(total);
  let kept = 0;
  const rows = selectRows(parts, (kind, place) => {
    const isRecent = remaining[kind]-- <= MOST_ROWS_OF_A_KIND && total - place <= (freshRows ?? total);
    const keep = isRecent && (trustsBaseline || kind !== ROW_BASELINE);
    if (keep) ages[kept++] = total - place;
    return keep;
  });
  return { rows, ages: ages.subarray(0, kept) };
}

/**
 * A capped fit forgets the rows that ruled a price out, so its errors stop shrinking and it would try that price again
 * and again. Its optimism is therefore cut to what the errors of all the rows would have given.
 */
function optimismFor(rows: TrainingRows, seenRows: number): number {
  const learned = rows.kind.reduce((count, kind) => count + Number(kind === ROW_LEARNED), 0);
  // Rows from a long shadow or a low ramp step ruled nothing out.
  if (learned < MOST_ROWS_OF_A_KIND / 2) return OPTIMISM;
  return OPTIMISM * Math.sqrt(Math.min(1, rows.count / seenRows));
}

const ENOUGH_SALES = 15;
const LEVERAGE_PER_COLUMN = 0.015;
const MOST_LEVERAGE = 0.1;

/** About 100 draws cover ordinary contexts, and an unseen category gets about 10. Rare sales ask for more. */
function muFor(width: number, draws: number, sales: number): number {
  if (draws < LEAST_DRAWS) return Math.sqrt(0.9 / LEAST_DRAWS);
  const thinness = Math.min(1, Math.max(0.1, (sales + 1) / ENOUGH_SALES));
  return Math.sqrt(Math.min(MOST_LEVERAGE, LEVERAGE_PER_COLUMN * width) * thinness);
}

function doublings(rows: number): number {
  return Math.floor(Math.log2(1 + rows / 1_000));
}
