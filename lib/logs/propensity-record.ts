import { z } from "zod";
import type { FeatureValue } from "@/lib/engine/features";
import { toMinor } from "@/lib/engine/money";
import { contextColumns, type FeatureColumn, type LogTable } from "./log-table";
import type { LoggingPolicy } from "./logging-policy";

export const propensityRecordSchema = z.object({
  number: z.int().describe("Its place among the log's valid records, from 1"),
  priceMinor: z.number(),
  baselineMinor: z.number(),
  bought: z.boolean(),
  propensity: z.number().nullable().describe("The probability of its price, where the log has a column for it"),
  drawn: z.boolean().nullable(),
  first: z.boolean().nullable(),
  erased: z.boolean(),
  features: z.record(z.string(), z.union([z.number(), z.string(), z.boolean(), z.null()])),
});
export type PropensityRecord = z.infer<typeof propensityRecordSchema>;

/** `rowsBefore` counts the log's rows ahead of this table, when it is a page. */
export function recordAt(table: LogTable, row: number, rowsBefore = 0): PropensityRecord {
  return {
    number: rowsBefore + row + 1,
    priceMinor: table.priceMinor[row],
    baselineMinor: table.baselineMinor[row],
    bought: table.bought[row] === 1,
    propensity: table.propensity?.[row] ?? null,
    drawn: table.drawn && table.drawn[row] === 1,
    first: table.first && table.first[row] === 1,
    erased: table.erased?.[row] === 1,
    features: Object.fromEntries(contextColumns(table).map((column) => [column.name, valueAt(column, row)])),
  };
}

/** The chance of the record's price by its policy. Null where that is unknown, or the policy gives the price none. */
export function declaredChance(
  { priceMinor, baselineMinor, propensity, drawn }: PropensityRecord,
  { randomization, currency }: LoggingPolicy,
): number | null {
  const isBaseline = priceMinor === baselineMinor;
  switch (randomization.kind) {
    case "none":
      return isBaseline ? 1 : null;
    case "arms":
      return randomization.arms.find((arm) => toMinor(arm.price, currency) === priceMinor)?.probability ?? null;
    case "uniform": {
      const { share, low, high } = randomization;
      // A draw is known only to the nearest minor unit.
      return isBaseline && !drawn ? 1 - share : share / Math.max(1, toMinor(high - low, currency));
    }
    default:
      return propensity;
  }
}

function valueAt(column: FeatureColumn, row: number): FeatureValue {
  if (column.type === "category") return column.levels[column.codes[row]] || null;
  const value = column.values[row];
  if (Number.isNaN(value)) return null;
  // Single precision holds seven digits. Any more would be noise.
  return column.type === "boolean" ? value === 1 : Number(value.toPrecision(7));
}
