import { describe, expect, it } from "vitest";
import { withPolicyFeatures } from "@/lib/logs/feature-classes";
import { declaredBaseline, policyBaseline } from "@/lib/logs/policy-baseline";
import { parsePolicyFile, policyFileText } from "@/lib/logs/policy-file";
import { SAMPLE_POLICY } from "@/lib/logs/sample-log";
import { policyWith } from "../support/log-files";

const parse = (changes) => parsePolicyFile(Buffer.from(JSON.stringify({ ...SAMPLE_POLICY, ...changes })));

describe("a policy file", () => {
  it("reads back as it was exported, with or without a byte order mark", () => {
    for (const mark of ["", "\ufeff"]) expect(parsePolicyFile(Buffer.from(mark + policyFileText(SAMPLE_POLICY)))).toEqual(SAMPLE_POLICY);
  });

  it.each([
    [{ randomization: { kind: "column", column: "Bought" } }, 'cannot be both the outcome and the propensity'],
    [{ features: [{ name: "price", type: "number" }] }, "cannot be both the price and a feature"],
    [{ features: [{ name: "a b", type: "number" }, { name: "A_B", type: "number" }] }, "listed twice"],
    [{ randomization: { kind: "arms", arms: [{ price: 30, probability: 0.5 }, { price: 20, probability: 0.4 }] } }, "add up to 0.9"],
    [{ randomization: { kind: "uniform", share: 0.1, low: 40, high: 20 } }, "must be above the lowest"],
    [{ baseline: { kind: "table", feature: "basket", prices: { a: 1 } } }, "must be listed as a category"],
    [{ baseline: { kind: "linear", intercept: 1, slopes: { region: 1 }, highest: 9 } }, "must be listed as a number"],
    [{ baseline: { kind: "column", column: "list" } }, "baseline.highest"],
    [{ currency: "JPY", baseline: { kind: "constant", price: 29.5 } }, "more decimals than JPY has"],
    [{ currency: "dollars" }, "ISO 4217"],
    [{ customerColum: "id" }, "customerColum"],
  ])("is refused for %j", (changes, message) => {
    expect(() => parse(changes)).toThrow(message);
  });
});

it.each([
  ["JPY", { kind: "constant", price: 980 }, { priceMinor: 980 }],
  ["KWD", { kind: "constant", price: 1.005 }, { priceMinor: 1_005 }],
  ["USD", { kind: "table", feature: "region", prices: { South: 2, north: 1.1 } }, { prices: [{ level: "north", priceMinor: 110 }, { level: "south", priceMinor: 200 }] }],
  ["USD", { kind: "linear", intercept: 0.07, slopes: { basket: 0.001 }, highest: 9 }, { interceptMinor: 7, slopes: [{ feature: "basket", slopeMinor: 0.1 }] }],
])("gives a %s baseline in minor units, which survives a round trip", (currency, baseline, expected) => {
  const engine = policyBaseline(policyWith({ currency, baseline, features: SAMPLE_POLICY.features }));
  expect(engine).toMatchObject(expected);
  expect(policyBaseline({ currency, baseline: declaredBaseline(engine, currency) })).toEqual(engine);
});

it("classes a new feature as personal or stricter, and never lets a policy loosen a known one", () => {
  const known = [{ name: "tier", type: "category", class: "protected", justification: "" }];
  const declared = [{ name: "tier", class: "product" }, ...["customerAge", "zip_code", "page_views"].map((name) => ({ name }))];
  expect(withPolicyFeatures(known, declared).map((feature) => feature.class)).toEqual(["protected", "protected", "proxy", "personal"]);
});
