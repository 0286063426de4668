import type { FeatureColumn } from "@/lib/logs/log-table";

/** One feature's way of splitting offers into a few groups: by level, or by quarter of a number. */
export interface Segmenting {
  names: string[];
  codeOf: (row: number) => number;
}

const SAMPLE_ROWS = 4_000;

/** `order` is canonical. Quartiles come from its start, and `into` is the same feature of another table. */
export function segmentBy(column: FeatureColumn, order: Uint32Array, into: FeatureColumn = column): Segmenting {
  if (into.type === "category") {
    const { codes } = into;
    return { names: into.levels.map((level) => levelText(into.name, level)), codeOf: (row) => codes[row] };
  }
  const { name, values } = into;
  const blank = levelText(name, "");
  if (column.type !== "number") {
    const names = [levelText(name, "no"), levelText(name, "yes"), blank];
    return { names, codeOf: (row) => (Number.isNaN(values[row]) ? 2 : values[row]) };
  }
  const { names, codeOf } = segmentByQuarter(name, column.values, order);
  return {
    names: [...names, blank],
    codeOf: (row) => (Number.isNaN(values[row]) ? names.length : codeOf(values[row])),
  };
}

/** Its `codeOf` takes a value. */
export function segmentByQuarter(name: string, values: ArrayLike<number>, order: Uint32Array, format = shortNumber) {
  const sample = Float64Array.from(order.subarray(0, SAMPLE_ROWS), (row) => values[row])
    .filter((value) => !Number.isNaN(value))
    .sort();
  const quartiles = [1, 2, 3].map((quarter) => sample[Math.floor((quarter * sample.length) / 4)]);
  const cuts = [...new Set(quartiles)].filter((cut) => cut < sample[sample.length - 1]);
  const names = cuts.map((cut, index) =>
    index === 0 ? `${name} up to ${format(cut)}` : `${name} over ${format(cuts[index - 1])}, up to ${format(cut)}`,
  );
  names.push(cuts.length > 0 ? `${name} over ${format(cuts[cuts.length - 1])}` : `any ${name}`);
  const [low = Infinity, middle = Infinity, high = Infinity] = cuts;
  return { names, codeOf: (value: number) => Number(value > low) + Number(value > middle) + Number(value > high) };
}

export function cellName(column: FeatureColumn, row: number): string {
  if (column.type === "category") return levelText(column.name, column.levels[column.codes[row]]);
  const value = column.values[row];
  if (Number.isNaN(value)) return levelText(column.name, "");
  return levelText(column.name, column.type === "number" ? shortNumber(value) : value ? "yes" : "no");
}

function levelText(name: string, level: string): string {
  return level === "" ? `${name} is blank` : `${name} = ${level}`;
}

function shortNumber(value: number): string {
  return String(Number(value.toPrecision(4)));
}
