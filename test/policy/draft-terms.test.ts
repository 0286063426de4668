import fc from "fast-check";
import { expect, test } from "vitest";
import { changeChoices, choicesOf } from "@/lib/policy/choices";
import { diffTerms } from "@/lib/policy/describe-terms";
import { draftTerms } from "@/lib/policy/draft-terms";
import { failing, runGates } from "@/lib/policy/gates/run-gates";
import { gateFacts, promiseShortBy } from "./facts";

function grounds(change = {}) {
  const facts = gateFacts(change);
  const { certificate, baseline, delta, currency } = facts.terms;
  const featureNames = facts.product.features.map(({ name }) => name);
  return {
    ...facts,
    product: { ...facts.product, key: "plan", currency },
    certified: { certificate, baseline, delta, featureNames },
  };
}

test("the suggested terms pass the default gates, at any price scale", () => {
  const market = fc.record({
    priceMinor: fc.integer({ min: 50, max: 50_000_000 }),
    buyShare: fc.double({ min: 0.05, max: 0.95, noNaN: true }),
    reach: fc.double({ min: 0.1, max: 0.9, noNaN: true }),
    rows: fc.integer({ min: 300, max: 100_000 }),
    costShare: fc.double({ min: 0, max: 0.9, noNaN: true }),
  });
  const passes = ({ priceMinor, buyShare, reach, rows, costShare }) => {
    const tried = [
      { lowMinor: Math.floor(priceMinor * (1 - reach)), highMinor: Math.ceil(priceMinor * (1 + reach)), rows },
    ];
    const facts = grounds({
      terms: {
        baseline: { kind: "constant", priceMinor },
        certificate: { ...gateFacts().terms.certificate, lowerBoundMinor: priceMinor * buyShare },
      },
      evidence: { tried, lowestBaselineMinor: priceMinor },
      product: { unitCostMinor: Math.floor(priceMinor * costShare) },
    });
    expect(failing(runGates({ ...facts, terms: draftTerms(facts, {}) }, []))).toEqual([]);
  };
  fc.assert(fc.property(market, passes), { seed: 1, numRuns: 300 });
});

test("the ladder keeps the baseline's price ending", () => {
  const facts = grounds({
    terms: { baseline: { kind: "constant", priceMinor: 2999 } },
    evidence: { lowestBaselineMinor: 2999 },
  });
  expect(draftTerms(facts, {}).ladder).toEqual({ lowestMinor: 2199, highestMinor: 3799, stepMinor: 100 });
});

test("a log with no random prices gets a collection launch", () => {
  expect(draftTerms(grounds({ evidence: { tried: [] } }), {})).toMatchObject({
    learner: { kind: "collect" },
    randomShare: 0.05,
  });
});

test("protected features and unexplained proxies are left out, unless the baseline reads them", () => {
  const features = ["product", "personal", "proxy", "protected"].map((kind) => ({
    name: kind,
    type: "category",
    class: kind,
    justification: "",
  }));
  const names = (terms, chosen = {}) =>
    draftTerms(grounds({ terms: { features, ...terms } }), chosen).features.map(({ name }) => name);
  expect(names({})).toEqual(["product", "personal"]);
  expect(names({}, { justifications: [{ feature: "proxy", reason: "Delivery cost" }] })).toContain("proxy");
  const baseline = { kind: "table", feature: "protected", prices: [{ level: "a", priceMinor: 3000 }] };
  expect(names({ baseline }, { featureNames: [] })).toEqual(["protected"]);
});

test("a relaunch carries its allowance on, and a new β brings a new one", () => {
  const facts = grounds({ promises: [promiseShortBy(0, { allowanceMinor: 777_000 })] });
  const carried = draftTerms(facts, {});
  expect(carried.allowanceMinor).toBe(777_000);
  expect(() => draftTerms(facts, { allowanceMinor: 900_000 })).toThrow("carries on the earlier budget");
  const copied = changeChoices({ ...choicesOf(carried), allowanceMinor: 900_000 }, {});
  expect([facts, grounds()].map((one) => draftTerms(one, copied).allowanceMinor)).toEqual([777_000, 900_000]);
  const fresh = draftTerms(facts, changeChoices(choicesOf(carried), { beta: 0.1 }));
  expect(diffTerms(carried, fresh).map(({ label }) => label)).toEqual(["Slack β", "Allowance"]);
});

test("a diff shows a change far down a table of baseline prices", () => {
  const terms = draftTerms(grounds(), {});
  const withPrice = (priceMinor) => {
    const prices = [..."abcdefgh"].map((level) => ({ level, priceMinor: level === "g" ? priceMinor : 3000 }));
    return { ...terms, baseline: { kind: "table", feature: "region", prices } };
  };
  expect(diffTerms(withPrice(3000), withPrice(3000))).toEqual([]);
  expect(diffTerms(withPrice(3000), withPrice(4500))).toEqual([
    { label: "Baseline", before: "By region: g $30.00", after: "By region: g $45.00" },
  ]);
});

test.each([
  [{ featureNames: ["colour"] }, "“colour” is not a feature"],
  [{ lowestMinor: 3000, highestMinor: 2000 }, "must be above the lowest"],
  [{ stepMinor: 5000 }, "at least one step wide"],
  [{ randomShare: 0.2, randomShareCap: 0.1 }, "above their cap"],
  [{ learner: { kind: "collect" }, randomShare: 0 }, "collect nothing"],
])("%j is refused", (chosen, cause) => expect(() => draftTerms(grounds(), chosen)).toThrow(cause));
