import { describe, expect, test } from "vitest";
import { DAY_MS } from "@/lib/durations";
import { BUILT_IN_GATES, failing, runGates } from "@/lib/policy/gates/run-gates";
import { gateFacts, NOW, promiseShortBy } from "./facts";

const feature = (name, kind, justification = "") => ({ name, type: "number", class: kind, justification });
const ladder = (lowestMinor, highestMinor, stepMinor = 100) => ({ ladder: { lowestMinor, highestMinor, stepMinor } });
const certificate = (fields) => ({ certificate: { ...gateFacts().terms.certificate, ...fields } });
const freeze = (fromMs, untilMs) => ({ freezes: [{ id: "f", kind: "cap", priceMinor: 2500, fromMs, untilMs }] });
const wideLog = { tried: [{ lowMinor: 0, highMinor: 9000, rows: 9000 }] };
const failures = (change, waivers = []) => failing(runGates(gateFacts(change), waivers));

const FAILS = [
  ["certificate", { terms: certificate({ expiresAtMs: NOW }) }, "Expired on Jan 10, 2027", "Issue a certificate"],
  ["certificate", { evidence: { asOfMs: NOW - 181 * DAY_MS } }, "Expired on Jan 9, 2027", "recent log"],
  ["certificate", { product: { baseline: { kind: "constant", priceMinor: 3100 } } }, "baseline has changed", "present"],
  ["stale", { staleAtMs: NOW }, "fell short on Jan 10", "Issue a certificate"],
  ["propensities", { evidence: { propensitiesEstimated: true } }, "Estimated", "waiver"],
  ["overlap", { evidence: { effectiveRows: 49 } }, "49 effective offers", "Log more"],
  ["radius", { evidence: { radiusMinor: 1260 } }, "50%", "4 times as large"],
  ["delta", { terms: { delta: 0.1 } }, "90%", "δ of 5%"],
  ["beta", { terms: { beta: 0.1501 } }, "15.01%", "15% or less"],
  ["least-allowance", { terms: { allowanceMinor: 100 } }, "$1.00", "Raise the allowance to $"],
  ["allowance", { terms: { allowanceMinor: 34_860_001 } }, "$348,600.01", "$348,600.00 or less"],
  ["exposure", { promises: [promiseShortBy(52_000_000, { beta: 0.1 })] }, "$520,000.00 short", "$2,900.00 or less"],
  [
    "forced",
    { evidence: { forcedShare: 0.9, forcedRemedy: { allowanceMinor: 900_000, beta: 0.08 } } },
    "90%",
    "$9,000.00 would do, or β of 8%",
  ],
  [
    "coverage",
    { evidence: { tried: [{ lowMinor: 2800, highMinor: 3200, rows: 1000 }] } },
    "23.81%",
    "$28.00 and $32.00",
  ],
  ["coverage", { evidence: { tried: [] } }, "No price was randomized", "collection launch"],
  ["step", { terms: ladder(2000, 4000, 10) }, "4 randomized offers a rung", "$0.50 would do"],
  ["corridor", { terms: ladder(1499, 4000), evidence: wideLog }, "$14.99", "$15.00 to $45.00"],
  [
    "corridor",
    { terms: ladder(2000, 3100), evidence: { ...wideLog, lowestBaselineMinor: 2000 } },
    "55% above",
    "$15.00 to $30.00",
  ],
  [
    "corridor",
    { terms: ladder(2000, 3100), evidence: { ...wideLog, lowestBaselineMinor: 900 } },
    "244% above",
    "varies too much",
  ],
  ["corridor", { terms: ladder(2000, 4501), evidence: wideLog }, "$45.01", "$15.00 to $45.00"],
  ["unit-cost", { product: { unitCostMinor: 2000 } }, "$20.00", "above $20.00"],
  ["random-share", { terms: { randomShareCap: 0.11 } }, "11%", "10% or less"],
  ["protected", { terms: { features: [feature("age", "protected", "A reason")] } }, "Uses age", "leave out age"],
  ["proxies", { terms: { features: [feature("zip", "proxy")] } }, "No reason for zip", "say why zip"],
  ["freeze", freeze(NOW, null), "capped at $25.00", "lift it"],
  ["current", { policyVersion: 2 }, "the policy", "Revise"],
  ["current", { product: { windowMs: 1000 } }, "window", "Revise"],
  ["current", { product: { offersPerDay: 5 } }, "traffic", "Revise"],
  [
    "current",
    { product: { features: [feature("size", "personal")] }, started: true },
    "the feature size",
    "new launch",
  ],
  ["current", { promises: [promiseShortBy(0, { allowanceMinor: 400_000 })] }, "budget", "Revise"],
];

test.each(FAILS)("%s alone fails, with its value and remedy (%#)", (id, change, measured, remedy) => {
  const failed = failures(change);
  expect(failed.map((gate) => gate.id)).toEqual([id]);
  expect(failed[0].measured).toContain(measured);
  expect(failed[0].remedy).toContain(remedy);
});

test("the table above covers every gate", () => {
  expect(new Set(FAILS.map(([id]) => id))).toEqual(new Set(BUILT_IN_GATES.map((gate) => gate.id)));
});

test.each([
  ["the usual launch", {}],
  [
    "values on their limits",
    {
      terms: { beta: 0.15, allowanceMinor: 34_860_000, ...ladder(1500, 4500) },
      evidence: { radiusMinor: 630, effectiveRows: 50, ...wideLog },
    },
  ],
  ["a proxy with a reason", { terms: { features: [feature("zip", "proxy", "Delivery cost")] } }],
  ["collection with no random prices yet", { terms: { learner: { kind: "collect" } }, evidence: { tried: [] } }],
  ["a certificate issued since the baseline fell short", { staleAtMs: NOW - 2 * DAY_MS }],
  ["a freeze that has ended", freeze(0, NOW)],
  ["a freeze still to come", freeze(NOW + 1, null)],
  ["a running launch under a newer policy", { policyVersion: 2, started: true }],
  ["a budget carried on, whose allowance already covers its shortfall", { promises: [promiseShortBy(52_000_000)] }],
])("%s passes", (_name, change) => expect(failures(change)).toEqual([]));

describe("a waiver", () => {
  const steep = { terms: { beta: 0.2 } };
  const waiver = { id: "w", gateId: "beta", certificateId: "certificate", basis: "20%", expiresAtMs: NOW + 1 };

  test("excuses its finding", () => {
    expect(runGates(gateFacts(steep), [waiver]).find(({ id }) => id === "beta")).toMatchObject({
      status: "waived",
      waiverId: "w",
    });
  });

  test.each([
    ["once it has expired", steep, { expiresAtMs: NOW }],
    ["on another certificate", steep, { certificateId: "other" }],
    ["for another gate", steep, { gateId: "radius" }],
    ["when the value has moved", { terms: { beta: 0.6 } }, {}],
  ])("does nothing %s", (_name, change, fields) => {
    expect(failures(change, [{ ...waiver, ...fields }]).map(({ id }) => id)).toEqual(["beta"]);
  });

  test.each(FAILS)("for %s works only if that is no integrity gate (%#)", (id, change) => {
    const [{ basis }] = failures(change);
    const integrity = ["certificate", "least-allowance", "protected", "proxies", "freeze", "current"].includes(id);
    expect(failures(change, [{ ...waiver, gateId: id, basis }])).toHaveLength(integrity ? 1 : 0);
  });
});

describe("a custom rule", () => {
  const ruled = (expression, terms = {}) =>
    failures({ terms, policy: { rules: [{ name: "Ours", expression, remedy: "Mend it" }] } });

  test("reads money in major units, and compares with whole numbers", () => {
    expect(ruled("highestPrice <= 40 && step == 1.0 && features.all(f, f.class != 'personal')")).toEqual([]);
    expect(ruled("highestPrice <= 40", { currency: "JPY" })).toMatchObject([
      { id: "rule:Ours", measured: "highestPrice = 4,000", remedy: "Mend it" },
    ]);
  });

  test("fails when it throws", () => {
    expect(ruled("ramp[3] < 1.0")[0].measured).toContain("Could not be checked");
  });

  test("ties a waiver to the values that it reads", () => {
    const basis = (terms) => ruled("beta < 0.01", terms)[0].basis;
    expect(basis({ holdoutShare: 0.2 })).toBe(basis({}));
    expect(basis({ beta: 0.06 })).not.toBe(basis({}));
  });
});
