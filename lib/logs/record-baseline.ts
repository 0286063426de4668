import { baselinePrice } from "@/lib/engine/baseline";
import type { FeatureValues } from "@/lib/engine/features";
import { isRefusal } from "@/lib/refusal";
import { cellText } from "./formats/sheet";
import { contextColumns, type LogTable } from "./log-table";
import { policyBaseline, type LoggingPolicy } from "./logging-policy";
import type { ReadRecord } from "./record-reader";

/** The engine's own rule, so that a row's baseline price is what the same customer would be shown live. */
export function baselineRule(policy: LoggingPolicy, table: LogTable) {
  const baseline = policyBaseline(policy);
  const columns = contextColumns(table);
  const features: FeatureValues = Object.create(null);
  const tablePlace = baseline.kind === "table" ? columns.findIndex(({ name }) => name === baseline.feature) : -1;
  const pricesByCode = new Map<number, number>();
  const cause =
    baseline.kind === "table"
      ? `the baseline has no price for this ${baseline.feature}`
      : "the baseline price cannot be worked out, or is outside 0 to the declared highest";

  return (record: ReadRecord, sentMinor: number | null): number => {
    if (baseline.kind === "constant") return baseline.priceMinor;
    const known = pricesByCode.get(record.contexts[tablePlace]);
    if (known !== undefined) return known;
    for (let index = 0; baseline.kind !== "column" && index < columns.length; index++) {
      const [column, cell] = [columns[index], record.contexts[index]];
      if (Number.isNaN(cell)) features[column.name] = null;
      else if (column.type === "category") features[column.name] = column.levels[cell] || null;
      else features[column.name] = column.type === "boolean" ? cell === 1 : cell;
    }
    try {
      const priceMinor = baselinePrice(baseline, features, sentMinor);
      if (tablePlace >= 0) pricesByCode.set(record.contexts[tablePlace], priceMinor);
      return priceMinor;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      record.fault ??= { cause, value: baseline.kind === "table" ? cellText(features[baseline.feature]) : "" };
      return NaN;
    }
  };
}
