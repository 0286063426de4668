import { choleskyOrThrow, invert } from "@/lib/numeric/cholesky";
import type { Ladder } from "../../ladder";
import { ROW_BASELINE, type FitInput, type TrainingRows } from "../contract";
import { designMatrix } from "../coverage";
import { meanContext, selectRows } from "../rows";
import { baselineIsUnexplained, findDisagreement } from "./disagreement";
import { fitCurve, type CurveFit } from "./fit-curve";
import { SCALES, type PooledModel } from "./model";

/** A fit reads at most this many of the newest rows of each kind, which bounds its cost. */
export const MOST_ROWS_OF_A_KIND = 150_000;
/** With fewer random rows than this there is no curve, and the μ rule draws. */
const LEAST_DRAWS = 40;
const MOST_RETRIES = 4;
const ENOUGH_SALES = 15;
const LEVERAGE_PER_COLUMN = 0.015;

/** Fits on every row that can be trusted, leaving out baseline rows or old ones when they disagree with the rest. */
export function fitPooled({ ladder, log, live, previous }: FitInput<PooledModel>): PooledModel {
  const parts = live ? [log, live] : [log];
  const before = previous?.model;
  const liveRows = before ? before.liveRows + previous.newRows : (live?.count ?? 0);
  let freshRows = before && before.freshRows !== null ? before.freshRows + previous.newRows : null;
  let trustsBaseline = before?.trustsBaseline ?? true;

  for (let retry = 0; ; retry++) {
    const { rows, ages } = usableRows(parts, freshRows, trustsBaseline);
    const { design, draws, sales } = designMatrix(rows);
    const mean = meanContext(rows);
    const fits = draws < LEAST_DRAWS ? [] : fitScales(ladder, rows, mean, retry === 0 ? before : undefined);
    if (fits.length > 0 && retry < MOST_RETRIES) {
      const toleranceMinor = Math.max(1, (ladder.highestMinor - ladder.lowestMinor) / 200);
      const found = findDisagreement(rows, fits[0], baselineIsUnexplained(rows, toleranceMinor));
      if (found?.cause === "baseline") trustsBaseline = false;
      if (found?.cause === "shift") freshRows = ages[rows.count - found.freshRows];
      if (found) continue;
    }
    const inverse = Array.from(invert(choleskyOrThrow(design, rows.width)));
    return {
      kind: "pooled",
      version: 1,
      liveRows,
      meanContext: mean,
      coverage: { inverse, mu: muFor(rows.width, draws, sales), draws },
      curves: fits.map((fit) => fit.curve),
      fittedRows: rows.count,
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
  const ages: number[] = [];
  const rows = selectRows(parts, (kind, place) => {
    const isRecent = remaining[kind]-- <= MOST_ROWS_OF_A_KIND && total - place <= (freshRows ?? total);
    const keep = isRecent && (trustsBaseline || kind !== ROW_BASELINE);
    if (keep) ages.push(total - place);
    return keep;
  });
  return { rows, ages };
}

/** About 100 draws cover ordinary contexts, and an unseen category gets about 10. Rare sales ask for more. */
function muFor(width: number, draws: number, sales: number): number {
  if (draws < LEAST_DRAWS) return Math.sqrt(1 / LEAST_DRAWS / 1.1);
  const thinness = Math.min(1, Math.max(0.1, (sales + 1) / ENOUGH_SALES));
  return Math.sqrt(Math.min(0.1, LEVERAGE_PER_COLUMN * width) * thinness);
}

/** The curves that carry weight, likeliest first. */
function fitScales(ladder: Ladder, rows: TrainingRows, mean: number[], before?: PooledModel): CurveFit[] {
  const thetaOn = (scale: string) => before?.curves.find((curve) => curve.scale === scale)?.theta;
  // A scale that lost is given another hearing each time the live rows double.
  const rehear = !before || doublings(before.liveRows) !== doublings(before.liveRows + rows.count - before.fittedRows);
  const scales = SCALES.filter((scale) => rehear || before.curves.length === 0 || thetaOn(scale));
  const fits = scales.map((scale) => fitCurve(scale, ladder, rows, mean, thetaOn(scale)));
  fits.sort((a, b) => b.evidence - a.evidence);
  const odds = (fit: CurveFit) => (fit === fits[0] ? 1 : Math.exp(fit.evidence - fits[0].evidence));
  const kept = fits.filter((fit) => odds(fit) > 0.01);
  const total = kept.reduce((sum, fit) => sum + odds(fit), 0);
  for (const fit of kept) fit.curve.weight = odds(fit) / total;
  return kept;
}

function doublings(rows: number): number {
  return Math.floor(Math.log2(1 + rows / 1_000));
}
