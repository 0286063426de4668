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
}
