import { featureWidth, type Encoder } from "@/lib/engine/encoder";
import type { ModelDescription } from "@/lib/engine/learners/model";
import { formatNumber } from "@/lib/format";

export interface FeatureEffect {
  name: string;
  /** What is set against what. */
  contrast: string;
  effectMinor: number;
  /** Half of a band of about 95%. A level has none, because its error is shared with the other levels. */
  marginMinor: number | null;
}

/** Turns effects per unit of x into differences between customers, the largest first. */
export function featureEffects(
  encoder: Encoder,
  effects: ModelDescription["effects"],
  meanContext: number[],
): FeatureEffect[] {
  let offset = 0;
  const described = encoder.features.flatMap((feature): FeatureEffect[] => {
    const own = effects.slice(offset, (offset += featureWidth(feature)));
    if (feature.type === "category") {
      const averageMinor = own.reduce((sum, { column, effectMinor }) => sum + effectMinor * meanContext[column], 0);
      return feature.levels.map((level, index) => ({
        name: `${feature.name}: ${level}`,
        contrast: "against the average customer",
        effectMinor: own[index].effectMinor - averageMinor,
        marginMinor: null,
      }));
    }
    // Numbers and booleans run from −1 to 1, which is two units.
    const contrast =
      feature.type === "boolean"
        ? "yes against no"
        : `${formatNumber(feature.high)} against ${formatNumber(feature.low)}`;
    return [{ name: feature.name, contrast, effectMinor: 2 * own[0].effectMinor, marginMinor: 4 * own[0].errorMinor }];
  });
  return described.sort((one, other) => Math.abs(other.effectMinor) - Math.abs(one.effectMinor));
}
