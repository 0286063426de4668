import { encodedWidth, type Encoder } from "@/lib/engine/encoder";
import { rowEncoder } from "@/lib/logs/encode-rows";
import { fitEncoder } from "@/lib/logs/fit-encoder";
import { contextColumns, type LogTable } from "@/lib/logs/log-table";
import { fitLogistic, sigmoid } from "@/lib/numeric/logistic";
import { dot } from "@/lib/numeric/matrix";

/** Turns a row into the inputs of a logistic model. The first input is constant. */
export interface Predictors {
  width: number;
  write: (row: number, into: Float32Array, offset: number) => void;
}

/** The constant is this large so that the ridge leaves the intercept nearly free. */
const CONSTANT = 4;

/** The shared encoding, and the square of each number, so that a model can bend. */
export function predictorsOf(table: Pick<LogTable, "features" | "erased">, encoder: Encoder): Predictors {
  const encode = rowEncoder(encoder, table);
  const linear = encodedWidth(encoder);
  const numbers = encoder.features.flatMap((feature, index) =>
    feature.type === "number" ? [encodedWidth({ ...encoder, features: encoder.features.slice(0, index) })] : [],
  );
  return {
    width: linear + numbers.length,
    write(row, into, offset) {
      encode(row, into, offset);
      into[offset] = CONSTANT;
      for (let k = 0; k < numbers.length; k++) {
        into[offset + linear + k] = into[offset + numbers[k]] * into[offset + numbers[k]];
      }
    },
  };
}

/** Over a log's features and strata. */
export function logPredictors(table: LogTable): Predictors {
  const columns = { features: contextColumns(table), erased: table.erased };
  return predictorsOf(columns, fitEncoder(columns));
}

/** The rows that a fit may read, so that its cost is bounded however large or wide the log is. */
export function fittingLimit(width: number): number {
  return Math.max(2_000, Math.min(40_000, Math.floor(1e7 / (width * width))));
}

/** Fits P(label) on the start of `rows`, and gives it for any row. */
export function fitChance(predictors: Predictors, rows: Uint32Array, labels: Uint8Array): (row: number) => number {
  const sample = rows.subarray(0, fittingLimit(predictors.width));
  const design = new Float32Array(sample.length * predictors.width);
  sample.forEach((row, place) => predictors.write(row, design, place * predictors.width));
  const outcomes = Uint8Array.from(sample, (row) => labels[row]);
  const logit = logitOf(predictors, fitLogistic(design, predictors.width, outcomes));
  return (row) => sigmoid(logit(row));
}

export function logitOf(predictors: Predictors, coefficients: Float64Array): (row: number) => number {
  const inputs = new Float32Array(predictors.width);
  return (row) => {
    predictors.write(row, inputs, 0);
    return dot(coefficients, inputs);
  };
}

/** Fits a model on each half of `rows`, and gives the one that has not seen the row at a place. */
export function crossFit<Model>(rows: Uint32Array, fit: (half: Uint32Array) => Model): (place: number) => Model {
  const middle = rows.length >> 1;
  const [early, late] = [rows.subarray(0, middle), rows.subarray(middle)].map(fit);
  return (place) => (place < middle ? late : early);
}
