import { highestBaselineMinor } from "@/lib/engine/baseline";
import type { EventOf } from "@/lib/engine/events";
import { isInForce } from "@/lib/engine/restrictions";

/**
 * When each freeze, and each rule that forces the baseline, began to void the open quotes above a price. Which ones it
 * voids depends on what their customers did, so the rest of them misstate demand. `changes` are oldest first.
 */
export function voidingOnsets(changes: EventOf<"restricted">[], starts: EventOf<"started">[]) {
  const highestMinor = Math.max(
    ...starts.flatMap(({ terms }) => [terms.ladder.highestMinor, highestBaselineMinor(terms.baseline)]),
  );
  const onsets = new Map<string, { atMs: number; aboveMinor: number }>();
  changes.forEach(({ atMs, restrictions: { freezes, rules } }, place) => {
    const limits = [
      ...freezes
        .filter(({ priceMinor }) => priceMinor < highestMinor)
        .map((freeze) => ({ ...freeze, name: freeze.id })),
      ...rules
        .filter(({ forceBaseline }) => forceBaseline)
        .map((rule) => ({ ...rule, name: [rule.id, rule.fromMs, rule.jurisdictions].join(), priceMinor: 0 })),
    ];
    for (const limit of limits) {
      const onsetMs = Math.max(atMs, limit.fromMs);
      const tookEffect = onsetMs <= (changes[place + 1]?.atMs ?? Infinity) && isInForce(limit, onsetMs);
      if (tookEffect && !onsets.has(limit.name))
        onsets.set(limit.name, { atMs: onsetMs, aboveMinor: limit.priceMinor });
    }
  });
  return [...onsets.values()];
}
