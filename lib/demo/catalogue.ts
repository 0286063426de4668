import { DAY_MS, HOUR_MS } from "@/lib/durations";
import { marketSchema } from "@/lib/simulate/market";
import type { SimulatedProduct } from "./simulated-product";

/** Valuations are `typical` plus the slopes' effects plus logistic noise of scale `spread`. */
function market(
  baseline: number,
  corridor: [number, number],
  typical: number,
  slopes: number[],
  spread: number,
  shoppers: number,
) {
  return marketSchema.parse({
    name: "demo",
    floor: corridor[0],
    ceiling: corridor[1],
    step: 1,
    baseline: { intercept: baseline },
    valuation: { intercept: typical, slopes },
    noise: [{ weight: 1, shape: "logistic", centre: 0, width: spread }],
    shoppers,
  });
}

/** Priced too low, so there is something to learn. */
export const HEALTHY: SimulatedProduct = {
  key: "day-pass",
  name: "Day pass",
  market: market(39.99, [27, 60], 62, [11, -7, 5], 5, 0.85),
  features: [
    { name: "occupancy", class: "market", low: 20, high: 100 },
    { name: "days_ahead", class: "market", low: 0, high: 30 },
    { name: "visits_last_year", class: "personal", low: 0, high: 12 },
  ],
  offersPerDay: 4_000,
  windowMs: 300_000,
  unitCostMinor: 1_400,
};

/** Few buy and quotes stay open for days, so a thin allowance leaves the learner no room. */
export const HELD: SimulatedProduct = {
  key: "boiler-service",
  name: "Boiler service",
  market: market(119, [80, 160], 135, [22, -12], 14, 0.07),
  features: [
    { name: "boiler_age", class: "product", low: 1, high: 20 },
    { name: "free_slots", class: "market", low: 0, high: 40 },
  ],
  offersPerDay: 600,
  windowMs: 3 * DAY_MS,
};

/** Its launch asks to use a protected feature. */
export const BLOCKED: SimulatedProduct = {
  key: "travel-cover",
  name: "Travel cover",
  market: market(24.5, [16, 34], 30, [6, 3], 4, 0.4),
  features: [
    { name: "trip_days", class: "product", low: 2, high: 21 },
    { name: "age", class: "protected", low: 18, high: 80 },
  ],
  offersPerDay: 1_500,
  windowMs: HOUR_MS,
};

export const IN_REVIEW: SimulatedProduct = {
  key: "express-delivery",
  name: "Express delivery",
  market: market(9.99, [6, 14], 9.5, [2.5, 1.5], 1.3, 0.6),
  features: [
    { name: "parcel_kg", class: "product", low: 0.2, high: 12 },
    { name: "distance_km", class: "market", low: 1, high: 60 },
  ],
  offersPerDay: 6_000,
  windowMs: 1_800_000,
  unitCostMinor: 450,
};
