import { describe, expect, test } from "vitest";
import { certify } from "@/lib/certify/certify";
import { checkLog } from "@/lib/certify/checks/check-log";
import { isSurprising, roundingSlack } from "@/lib/certify/checks/surprise";
import { readOffers } from "@/lib/certify/offers";
import { supportStatements } from "@/lib/certify/support-statements";
import { arms, BY_TIER, policyWith, simulatedLog } from "../support/simulated-log";

const uniform = { kind: "uniform", share: 0.2, low: 10, high: 50 };
const flagged = { ...uniform, flagColumn: "drawn" };
const column = { kind: "column", column: "propensity" };
const evenArms = arms({ 30: 0.5, 35: 0.5 });

const drawing =
  (share, draw = (random) => 1_000 + Math.round(4_000 * random())) =>
  (offer, random) =>
    random() < share(offer) ? { priceMinor: draw(random), drawn: 1 } : { priceMinor: offer.baselineMinor };
const showing = (share, propensity?) => (offer, random) => ({
  priceMinor: random() < share(offer) ? offer.baselineMinor : 3_500,
  propensity: propensity?.(offer),
});
const logOf = (randomization, price, fields = {}, rows = 4_000) => {
  const policy = policyWith({ randomization, ...fields });
  return [simulatedLog(policy, { rows, price }), policy] as const;
};

describe("a log that contradicts its policy is refused, with the cause", () => {
  test.each([
    [
      "a price off the baseline, with no randomization",
      { kind: "none" },
      showing(() => 0.999),
      /such as \$35.00 where the rule gives \$30.00/,
    ],
    ["an unflagged price off the baseline", flagged, showing(() => 0.8), /neither drawn nor the baseline's/],
    ["too many draws", uniform, drawing(() => 0.26), /ρ is declared as 20%/],
    ["no draws at all", uniform, drawing(() => 0), /0% of 4,000 offers were drawn/],
    [
      "draws that lean low",
      uniform,
      drawing(
        () => 0.2,
        (random) => 1_000 + Math.round(4_000 * random() ** 1.5),
      ),
      /not uniform on \$10.00 to \$50.00/,
    ],
    [
      "draws at one price",
      flagged,
      drawing(
        () => 0.2,
        () => 2_500,
      ),
      /not uniform/,
    ],
    [
      "draws outside the range",
      uniform,
      drawing(
        () => 0.2,
        () => 5_001,
      ),
      /nor a draw from \$10.00 to \$50.00/,
    ],
    [
      "draws aimed at a level",
      uniform,
      drawing(({ tier }) => (tier === "pro" ? 0.32 : 0.14)),
      /depend on the context.*tier = pro/,
    ],
    ["draws aimed by a number", flagged, drawing(({ size }) => 0.4 * size), /depend on the context.*size /],
    ["a price that is not an arm", arms({ 30: 0.5, 40: 0.5 }), showing(() => 0.5), /not arms: \$35.00/],
    ["arm shares that are off", evenArms, showing(() => 0.56), /\$30.00: 5\d\.?\d?%, declared 50%/],
    ["an empty arm", arms({ 30: 0.95, 35: 0.05 }), showing(() => 1), /\$35.00: 0%, declared 5%/],
    [
      "propensities that are too small",
      column,
      showing(
        () => 0.5,
        () => 0.4,
      ),
      /propensities are too small/,
    ],
    [
      "propensities too small in one stratum",
      column,
      showing(
        ({ tier }) => (tier === "pro" ? 0.7 : 0.4),
        () => 0.5,
      ),
      /too small.*tier = pro/,
    ],
    [
      "propensities that are too large",
      column,
      showing(
        () => 0.25,
        () => 0.5,
      ),
      /stand for only/,
    ],
    [
      "a least chance that rows belie",
      { ...column, leastChance: 0.6 },
      showing(
        () => 0.5,
        () => 0.5,
      ),
      /declared least chance/,
    ],
  ])("%s", (_, randomization, price, cause) => {
    expect(() => certify(...logOf(randomization, price))).toThrow(cause);
  });
});

describe("there is no certificate without overlap", () => {
  const neverPro = showing(
    ({ tier }) => (tier === "pro" ? 0 : 0.75),
    () => 0.75,
  );

  test.each([[column], [{ kind: "unknown" }], [evenArms]])(
    "a segment that never saw the baseline price is named: %j",
    (randomization) => {
      expect(() => certify(...logOf(randomization, neverPro))).toThrow(/^No overlap.*where tier = pro\.$/);
    },
  );

  test("a continuous draw at ρ = 1", () => {
    expect(() => certify(...logOf({ ...uniform, share: 1 }))).toThrow(/^No overlap.*ρ = 1/);
  });

  test("a baseline that is not an arm", () => {
    expect(() => certify(...logOf(evenArms, undefined, { baseline: BY_TIER }))).toThrow(
      /no arm has the baseline price of \$20.00; \$40.00/,
    );
  });

  test("a one-row stratum counts as earning nothing, unless its propensity shows that it had no chance", () => {
    const [table, policy] = logOf(column);
    const row = table.priceMinor.indexOf(3_500);
    table.features[0].codes[row] = table.features[0].levels.push("lone") - 1;
    const report = certify(table, policy);
    expect(report.overlap.emptyStrata).toEqual({ count: 1, offers: 1, names: ["tier = lone"] });
    expect(supportStatements(report).at(-1)).toMatch(/counts nothing for them: tier = lone/);
    table.propensity[row] = 1;
    expect(() => certify(table, policy)).toThrow(/where tier = lone/);
  });
});

describe("a log that follows its policy is not refused", () => {
  test("a 95/5 split of a million rows", () => {
    const [table, policy] = logOf(arms({ 30: 0.95, 35: 0.05 }), undefined, {}, 1_000_000);
    expect(checkLog(readOffers(table, policy)).checks).toHaveLength(3);
  });

  test("a third written as 0.33, at twenty million rows", () => {
    expect(isSurprising(20e6 / 3, 20e6, 0.33, 3, roundingSlack(0.33))).toBe(false);
    expect(isSurprising(0.345 * 20e6, 20e6, 0.33, 3, roundingSlack(0.33))).toBe(true);
  });

  test.each([[uniform], [flagged]])("draws on a grid of 5.00, which may land on the baseline: %j", (randomization) => {
    const price = drawing(
      () => 0.2,
      (random) => 1_000 + 500 * Math.floor(9 * random()),
    );
    expect(certify(...logOf(randomization, price, {}, 100_000)).method).toBe("clopper-pearson");
  });

  test("unflagged draws that can land on only some baseline prices lower the bound by what they could add", () => {
    const price = drawing(
      () => 0.5,
      (random) => 1_000 + 1_000 * Math.floor(5 * random()),
    );
    const baseline = { ...BY_TIER, prices: { basic: 15, plus: 15, pro: 40 } };
    const [table, policy] = logOf({ ...uniform, share: 0.5 }, price, { baseline }, 100_000);
    expect(certify(table, policy).lowerBoundMinor).toBeLessThan(0.5 * (7_000 / 3));
  });

  test("category features with more combinations than could be tested", () => {
    const features = ["a", "b", "c"].map((name) => ({ name, type: "category" }));
    const policy = policyWith({ randomization: column, features });
    const customer = (random) => Object.fromEntries(features.map(({ name }) => [name, Math.floor(30 * random())]));
    const { checks } = checkLog(readOffers(simulatedLog(policy, { rows: 40_000, customer }), policy));
    expect(checks[0].finding).toMatch(/900/);
  });

  test("a linear baseline rounded the other way", () => {
    const baseline = { kind: "linear", intercept: 25, slopes: { size: 10 }, highest: 36 };
    const log = logOf({ kind: "none" }, ({ size }) => ({ priceMinor: Math.floor(2_500 + 1_000 * size) }), { baseline });
    expect(certify(...log).rows.atBaseline).toBe(4_000);
  });
});
