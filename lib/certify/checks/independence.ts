import { formatCount, formatMoney, formatShare } from "@/lib/format";
import type { Offers } from "../offers";
import type { Check } from "../report";
import { segmentBy, segmentByQuarter, type Segmenting } from "../segments";
import { contradiction, listed, noOverlap } from "../wording";
import { isSurprising } from "./surprise";

/** What chance gave each row: an arm, or the baseline or one half of the draws. */
export interface Assignment {
  names: string[];
  /** By row. */
  codes: Uint16Array;
  /** How far the design itself lets a share differ between segments. */
  slack: number;
}

/** Compares each assignment's share in each segment with its share overall. The bounds without weights rest on this. */
export function checkIndependence(offers: Offers, assignment: Assignment): Check[] {
  const { table } = offers;
  const width = assignment.names.length;
  const segmentings = segmentingsOf(offers);
  const segmentCount = segmentings.reduce((sum, { names }) => sum + names.length, 0);
  for (const { names, codeOf } of segmentings) {
    const counts = new Uint32Array(names.length * width);
    const totals = new Uint32Array(width);
    const baselineRows = new Uint32Array(names.length);
    for (let row = 0; row < table.count; row++) {
      if (table.first?.[row] === 0 || table.erased?.[row]) continue;
      const segment = codeOf(row);
      counts[segment * width + assignment.codes[row]]++;
      totals[assignment.codes[row]]++;
      baselineRows[segment] += offers.atBaseline[row];
    }
    const total = sumOf(totals);
    const odd = names.flatMap((segment, code) => {
      const own = counts.subarray(code * width, (code + 1) * width);
      const size = sumOf(own);
      const arm = own.findIndex((hits, k) =>
        isSurprising(hits, size, totals[k] / total, segmentCount * width, assignment.slack),
      );
      if (arm < 0) return [];
      const finding = `${assignment.names[arm]} went to ${formatShare(own[arm] / size)} of offers with ${segment}, but to ${formatShare(totals[arm] / total)} overall`;
      return [{ segment, finding, sawBaseline: baselineRows[code] > 0 }];
    });
    const unseen = odd.filter(({ sawBaseline }) => !sawBaseline).map(({ segment }) => segment);
    if (unseen.length > 0) throw noOverlap(`no offer had the baseline price where ${listed(unseen.sort())}.`);
    if (odd.length > 0) {
      const findings = listed(odd.map(({ finding }) => finding).sort(), 3);
      throw contradiction(`chances depend on the context. ${findings}. Log each row's probability in a column.`);
    }
  }
  if (segmentCount === 0) return [];
  const finding = `Shares are alike across ${formatCount(segmentCount, "segment")}.`;
  return [{ name: "Randomization is independent of context", finding }];
}

function segmentingsOf({ table, baseline, policy, first }: Offers): Segmenting[] {
  const segmentings = table.features.map((column) => segmentBy(column, first));
  if (baseline.kind === "constant" || baseline.kind === "table") return segmentings;
  const money = (minor: number) => formatMoney(minor, policy.currency);
  const { names, codeOf } = segmentByQuarter("baseline price", table.baselineMinor, first, money);
  return [...segmentings, { names, codeOf: (row) => codeOf(table.baselineMinor[row]) }];
}

function sumOf(counts: Uint32Array): number {
  return counts.reduce((sum, count) => sum + count, 0);
}
