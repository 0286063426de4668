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

/** The table's memory, for moving it to a worker without a copy. */
export function tableBuffers(table: LogTable): ArrayBuffer[] {
  const { priceMinor, baselineMinor, bought, propensity, drawn, first, erased } = table;
  const columns = [...table.features, ...table.extraStrata].map(cellsOf);
  const arrays = [priceMinor, baselineMinor, bought, propensity, drawn, first, erased, ...columns];
  return [...new Set(arrays.flatMap((array) => (array?.buffer instanceof ArrayBuffer ? [array.buffer] : [])))];
}

export function cellsOf(column: FeatureColumn): Float32Array | Uint16Array {
  return column.type === "category" ? column.codes : column.values;
}
