import { expect, test } from "vitest";
import { rungPrices } from "@/lib/engine/ladder";
import { suggestLadder } from "@/lib/policy/suggest-ladder";

const policy = { maxBelowBaseline: 0.5, maxAboveBaseline: 0.5, minRowsPerRung: 15 };

test.each([4, 6, 10, 20, 200])("today's price is a rung after collecting %i offers at each of nine prices", (rows) => {
  const collected = rungPrices({ lowestMinor: 2_200, highestMinor: 3_800, stepMinor: 200 });
  const tried = collected.map((price) => ({ lowMinor: price, highMinor: price, rows }));
  const setting = {
    baseline: { kind: "constant", priceMinor: 3_000 },
    evidence: { lowestBaselineMinor: 3_000, tried },
    unitCostMinor: null,
    policy,
    collecting: false,
  };
  expect(rungPrices(suggestLadder(setting, {}))).toContain(3_000);
});
