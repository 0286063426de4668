import { formatCount, formatMoney, formatShare } from "@/lib/format";
import { armChances, type Offers } from "../offers";
import type { Check } from "../report";
import { contradiction, listed, noOverlap } from "../wording";
import { checkIndependence } from "./independence";
import { isSurprising, roundingSlack } from "./surprise";

export function checkArms(offers: Offers): Check[] {
  const { table, policy } = offers;
  const money = (minor: number) => formatMoney(minor, policy.currency);
  const prices = (set: Set<number>) => listed([...set].sort((left, right) => left - right).map(money));
  const arms = [...armChances(policy)];
  const armAt = new Map(arms.map(([priceMinor], arm) => [priceMinor, arm]));
  const codes = new Uint16Array(table.count);
  const counts = new Uint32Array(arms.length);
  const strayPrices = new Set<number>();
  const unofferedPrices = new Set<number>();
  for (let row = 0; row < table.count; row++) {
    const arm = armAt.get(table.priceMinor[row]);
    if (!armAt.has(table.baselineMinor[row])) unofferedPrices.add(table.baselineMinor[row]);
    if (arm === undefined) strayPrices.add(table.priceMinor[row]);
    else if (table.first?.[row] !== 0) counts[(codes[row] = arm)]++;
  }
  if (unofferedPrices.size > 0) throw noOverlap(`no arm has the baseline price of ${prices(unofferedPrices)}.`);
  if (strayPrices.size > 0) throw contradiction(`it has prices that are not arms: ${prices(strayPrices)}.`);

  const total = offers.first.length;
  const shares = arms.map(
    ([priceMinor, chance], arm) =>
      `${money(priceMinor)}: ${formatShare(counts[arm] / total)}, declared ${formatShare(chance)}`,
  );
  const odd = shares.filter((_, arm) => {
    const [, chance] = arms[arm];
    return isSurprising(counts[arm], total, chance, arms.length, roundingSlack(chance));
  });
  if (odd.length > 0)
    throw contradiction(`the arms' shares of ${formatCount(total, "offer")} are off. ${listed(odd)}.`);
  return [
    { name: "Every price is an arm", finding: `${formatCount(arms.length, "arm")}, among them the baseline's.` },
    { name: "Arm shares match", finding: `${listed(shares)}.` },
    ...checkIndependence(offers, { names: arms.map(([priceMinor]) => money(priceMinor)), codes, slack: 0 }),
  ];
}
