import { liveCell } from "@/lib/engine/encoder";
import { featureValue, levelName, type Feature, type FeatureValue, type FeatureValues } from "@/lib/engine/features";
import { MAX_LEVELS } from "@/lib/logs/limits";
import type { FeatureColumn } from "@/lib/logs/log-table";
import type { Contexts } from "./reweigh";

/** Gathers live requests' features into a log's columns. What is unusable, or past the limit of levels, is blank. */
export function contextsBuilder(features: Feature[]) {
  const columns = features.map((feature) => ({ ...feature, cells: [] as number[], codeOf: new Map([["", 0]]) }));
  let count = 0;
  return {
    /** Returns the count so far. */
    add(values: FeatureValues): number {
      for (const { name, type, cells, codeOf } of columns) {
        cells.push(cellOf(type, featureValue(values, name), codeOf));
      }
      return ++count;
    },
    build: (): Contexts => ({
      count,
      features: columns.map(({ name, type, cells, codeOf }): FeatureColumn =>
        type === "category"
          ? { name, type, codes: Uint16Array.from(cells), levels: [...codeOf.keys()] }
          : { name, type, values: Float32Array.from(cells) },
      ),
    }),
  };
}

function cellOf(type: Feature["type"], value: FeatureValue, codeOf: Map<string, number>): number {
  if (type !== "category") return liveCell({ type }, value) ?? NaN;
  const level = levelName(value ?? "");
  if (!codeOf.has(level) && codeOf.size < MAX_LEVELS) codeOf.set(level, codeOf.size);
  return codeOf.get(level) ?? 0;
}
