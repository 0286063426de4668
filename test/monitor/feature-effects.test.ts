import { expect, test } from "vitest";
import { featureEffects } from "@/lib/monitor/feature-effects";

test("a number's effect spans its range, and a level's is against the average customer", () => {
  const features = [
    { name: "basket", type: "number", low: 10, high: 90, blanks: true },
    { name: "region", type: "category", levels: ["north", "south"], blanks: false },
  ];
  const effects = [-300, 9_999, 1_000, 1_400].map((effectMinor, index) => ({
    column: index + 1,
    effectMinor,
    errorMinor: 10,
  }));
  expect(featureEffects({ version: 1, features }, effects, [1, 0, 0, 0.75, 0.25])).toMatchObject([
    { name: "basket", contrast: "90 against 10", effectMinor: -600, marginMinor: 40 },
    { name: "region: south", effectMinor: 300 },
    { name: "region: north", effectMinor: -100 },
  ]);
});
