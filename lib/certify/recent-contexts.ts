import type { FeatureColumn, LogTable } from "@/lib/logs/log-table";
import type { Offers } from "./offers";
import type { Shift } from "./report";
import type { Contexts } from "./reweigh";
import { segmentBy, type Segmenting } from "./segments";

const LISTED_SEGMENTS = 8;

/** Pairs each recent feature with the log's feature of that name. */
function pairs(table: LogTable, recent: Contexts): [logged: FeatureColumn, current: FeatureColumn][] {
  return recent.features.flatMap((current) =>
    table.features
      .filter(({ name }) => name === current.name)
      .map((logged): [FeatureColumn, FeatureColumn] => [logged, current]),
  );
}

/** Whether a recent row has only levels that the log saw, and numbers within its range. */
export function supportTest(table: LogTable, recent: Contexts): (row: number) => boolean {
  const tests = pairs(table, recent).map(([logged, current]) => {
    if (logged.type === "category" || current.type === "category") {
      if (logged.type !== "category" || current.type !== "category") return () => false;
      const seen = new Set(Array.from(new Set(logged.codes), (code) => logged.levels[code]));
      return (row: number) => seen.has(current.levels[current.codes[row]]);
    }
    let [lowest, highest, hasBlanks] = [Infinity, -Infinity, false];
    for (const value of logged.values) {
      if (value < lowest) lowest = value;
      if (value > highest) highest = value;
      hasBlanks ||= Number.isNaN(value);
    }
    const { values } = current;
    return (row: number) => (Number.isNaN(values[row]) ? hasBlanks : values[row] >= lowest && values[row] <= highest);
  });
  return (row) => tests.every((test) => test(row));
}

/** Shows what moved, and how closely the weights follow it. */
export function movedSegments({ table, first }: Offers, ratios: Float32Array, recent: Contexts): Shift["segments"] {
  const recentRows = Uint32Array.from({ length: recent.count }, (_, row) => row);
  const segments = pairs(table, recent).flatMap(([logged, current]) => {
    const segmenting = segmentBy(logged, first);
    const logShares = sharesBy(segmenting, first);
    const reweightedShares = sharesBy(segmenting, first, ratios);
    const recentShares = sharesBy(segmentBy(logged, first, current), recentRows);
    return [...new Set([...logShares.keys(), ...recentShares.keys()])].map((segment) => ({
      segment,
      logShare: logShares.get(segment) ?? 0,
      recentShare: recentShares.get(segment) ?? 0,
      reweightedShare: reweightedShares.get(segment) ?? 0,
    }));
  });
  const move = ({ logShare, recentShare }: Shift["segments"][number]) => Math.abs(recentShare - logShare);
  return segments
    .filter((segment) => move(segment) > 0)
    .sort((left, right) => move(right) - move(left) || (left.segment < right.segment ? -1 : 1))
    .slice(0, LISTED_SEGMENTS);
}

function sharesBy({ names, codeOf }: Segmenting, rows: Uint32Array, weights?: Float32Array): Map<string, number> {
  const sums = new Float64Array(names.length);
  for (let place = 0; place < rows.length; place++) sums[codeOf(rows[place])] += weights?.[place] ?? 1;
  return new Map(names.map((name, code) => [name, sums[code] / rows.length]));
}
