import { DAY_MS } from "@/lib/durations";
import { leastAllowanceMinor, suggestedAllowanceMinor } from "@/lib/engine/reserve";
import { carriedPromise, dailyRevenueMinor, earlierShortfallMinor, floorOf, type PromiseTerms } from "./exposure";
import type { GateFacts } from "./gates/gate";

export type AllowanceGrounds = Pick<GateFacts, "product" | "policy" | "promises">;

/** A `carried` allowance belongs to an earlier budget and cannot change. A `limited` one was cut to fit the policy. */
export function suggestAllowance(
  { product, policy, promises }: AllowanceGrounds,
  promise: PromiseTerms,
): { allowanceMinor: number; kind: "ample" | "limited" | "carried" } {
  const carried = carriedPromise(promises, promise);
  if (carried) return { allowanceMinor: carried.first.allowanceMinor, kind: "carried" };
  const [floor, dailyMinor] = [floorOf(promise), dailyRevenueMinor(promise, product.offersPerDay)];
  const ampleMinor = suggestedAllowanceMinor(floor, (product.offersPerDay * product.windowMs) / DAY_MS);
  const roomMinor = policy.maxExposureDays * dailyMinor - earlierShortfallMinor(promises, promise);
  const mostMinor = Math.floor(Math.min(policy.maxAllowanceDays * dailyMinor, roomMinor));
  if (ampleMinor <= mostMinor) return { allowanceMinor: ampleMinor, kind: "ample" };
  return { allowanceMinor: Math.max(leastAllowanceMinor(floor), mostMinor), kind: "limited" };
}
