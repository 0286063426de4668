/** A blank is NaN. Booleans are 0 and 1. */
export interface NumberColumn {
  name: string;
  type: "number" | "boolean";
  values: Float32Array;
}

/** A code is an index into `levels`, which are spelled as `levelName` gives them. A blank is the level "". */
export interface CategoryColumn {
  name: string;
  type: "category";
  codes: Uint16Array;
  levels: string[];
}

export type FeatureColumn = NumberColumn | CategoryColumn;

/** A log's valid propensity records, by column and in file order. */
export interface LogTable {
  count: number;
  features: FeatureColumn[];
  priceMinor: Float64Array;
  baselineMinor: Float64Array;
  bought: Uint8Array;
  /** The probability of the logged price, where the policy names a column for it. */
  propensity: Float64Array | null;
  /** 1 where the price was drawn, where the policy names a flag column. */
  drawn: Uint8Array | null;
  /** 1 for each customer's first offer, where the policy names a customer column. */
  first: Uint8Array | null;
  /** Columns that the policy names as strata but not as features. */
  extraStrata: CategoryColumn[];
  /** 1 where the row's features and strata were erased, and now read as blank. Its other columns are as imported. */
  erased?: Uint8Array | null;
}

/** The columns that say nothing of a customer. */
const OFFER_COLUMNS = ["priceMinor", "baselineMinor", "propensity", "bought", "drawn", "first"] as const;
export type OfferColumnName = (typeof OFFER_COLUMNS)[number];

/** Those that the table has, in a fixed order. */
export function offerColumns(table: LogTable): Map<OfferColumnName, Float64Array | Uint8Array> {
  return new Map(OFFER_COLUMNS.flatMap((name) => (table[name] ? [[name, table[name]] as const] : [])));
}

export function contextColumns(table: LogTable): FeatureColumn[] {
  return [...table.features, ...table.extraStrata];
}

export function cellsOf(column: FeatureColumn): Float32Array | Uint16Array {
  return column.type === "category" ? column.codes : column.values;
}

/** Tables of one layout list their arrays in the same order. */
export function tableArrays(table: LogTable) {
  return [...offerColumns(table).values(), ...contextColumns(table).map(cellsOf)];
}

/** The table's memory, for moving it to a worker without a copy. */
export function tableBuffers(table: LogTable): ArrayBuffer[] {
  const buffers = [...tableArrays(table), table.erased].map((array) => array?.buffer);
  return [...new Set(buffers.filter((buffer) => buffer instanceof ArrayBuffer))];
}

/** Which columns a table has. */
export interface LogLayout {
  offers: OfferColumnName[];
  features: { name: string; type: FeatureColumn["type"] }[];
  extraStrata: string[];
}

export function layoutOf(table: LogTable): LogLayout {
  return {
    offers: [...offerColumns(table).keys()],
    features: table.features.map(({ name, type }) => ({ name, type })),
    extraStrata: table.extraStrata.map(({ name }) => name),
  };
}

/** All zeros, and with no levels yet. */
export function emptyTable({ offers, features, extraStrata }: LogLayout, count: number): LogTable {
  const category = (name: string): CategoryColumn => ({
    name,
    type: "category",
    codes: new Uint16Array(count),
    levels: [],
  });
  return {
    count,
    priceMinor: new Float64Array(count),
    baselineMinor: new Float64Array(count),
    bought: new Uint8Array(count),
    propensity: offers.includes("propensity") ? new Float64Array(count) : null,
    drawn: offers.includes("drawn") ? new Uint8Array(count) : null,
    first: offers.includes("first") ? new Uint8Array(count) : null,
    features: features.map(({ name, type }) =>
      type === "category" ? category(name) : { name, type, values: new Float32Array(count) },
    ),
    extraStrata: extraStrata.map(category),
  };
}

/** A view of some rows, which shares the table's memory. */
export function sliceTable(table: LogTable, start: number, end: number): LogTable {
  const category = (column: CategoryColumn) => ({ ...column, codes: column.codes.subarray(start, end) });
  return {
    ...table,
    ...Object.fromEntries([...offerColumns(table)].map(([name, array]) => [name, array.subarray(start, end)])),
    count: Math.min(end, table.count) - start,
    features: table.features.map((column) =>
      column.type === "category" ? category(column) : { ...column, values: column.values.subarray(start, end) },
    ),
    extraStrata: table.extraStrata.map(category),
    erased: table.erased?.subarray(start, end),
  };
}

/** The same column with only the levels in use, sorted, so that its codes do not depend on the order of its rows. */
export function withSortedLevels(
  column: CategoryColumn,
  codes: Uint16Array = new Uint16Array(column.codes.length),
): CategoryColumn {
  const isUsed = new Uint8Array(column.levels.length);
  for (let row = 0; row < codes.length; row++) isUsed[column.codes[row]] = 1;
  const levels = column.levels.filter((_, code) => isUsed[code]).sort();
  const rankOf = new Map(levels.map((level, rank) => [level, rank]));
  const ranks = Uint16Array.from(column.levels, (level) => rankOf.get(level) ?? 0);
  for (let row = 0; row < codes.length; row++) codes[row] = ranks[column.codes[row]];
  return { ...column, codes, levels };
}
