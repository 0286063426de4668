import { marketSchema } from "@/lib/simulate/market";
import type { SimulatedProduct } from "./simulated-product";

/** Four features and 21 rungs, for benchmarks and fault tests. */
export function loadProduct(
  key: string,
  traffic: Pick<SimulatedProduct, "offersPerDay" | "windowMs">,
): SimulatedProduct {
  const market = marketSchema.parse({
    name: key,
    floor: 20,
    ceiling: 46,
    step: 1,
    baseline: { intercept: 30 },
    valuation: { intercept: 50, slopes: [10, -8, 5, 3] },
    noise: [{ weight: 1, shape: "uniform", centre: 0, width: 20 }],
  });
  const features = ["x1", "x2", "x3", "x4"].map((name) => ({ name, class: "market" as const, low: -1, high: 1 }));
  return { key, name: key, market, features, ...traffic };
}

export const LOAD_CHOICES = { lowestMinor: 2_500, highestMinor: 4_500, stepMinor: 100, ramp: [1] };
