import { describe, expect, it } from "vitest";
import { previewFile } from "@/lib/logs/preview-file";
import { SAMPLE_POLICY, sampleOffers } from "@/lib/logs/sample-log";
import { seededRandom } from "@/lib/numeric/random";
import { delimited, fileOf } from "../support/log-files";

const offers = sampleOffers(2_000);
const propose = async (rows) =>
  (await previewFile(fileOf(delimited(rows)), { currency: "USD", file: {} })).proposal.policy;
const repriced = (change) => propose(offers.map((offer, row) => ({ ...offer, ...change(offer, row) })));

describe("the proposed policy", () => {
  it("is the sample's own", async () => {
    const { description, features, ...expected } = SAMPLE_POLICY;
    expect(await propose(offers)).toEqual({
      ...expected,
      features: features.map((feature) => ({ ...feature, class: "personal" })),
    });
  });

  it("leaves out protected traits, ids, and columns that follow from the sale", async () => {
    const policy = await repriced(({ bought, price }, row) => ({
      gender: row % 2,
      session: `s${row}`,
      revenue: price,
      items: bought ? 1 + (row % 3) : 0,
    }));
    expect(policy.features.map(({ name }) => name)).toEqual(["region", "basket", "member"]);
  });

  it("times offers by their own date, and never by the customer's", async () => {
    const dated = offers.map((offer) => ({ signup_date: "2020-01-05", updated: "2026-01-05", ...offer }));
    expect((await propose(dated)).timeColumn).toBe("offered_at");
    expect((await propose(dated.map(({ offered_at, updated, ...rest }) => rest))).timeColumn).toBeUndefined();
    const renewals = offers.map(({ offered_at, ...rest }) => ({
      first_offer_date: offered_at,
      quote_expires_at: offered_at,
      delivery_date: offered_at,
      renewal_offer_date: offered_at,
      ...rest,
    }));
    expect((await propose(renewals)).timeColumn).toBe("renewal_offer_date");
  });

  it("claims no experiment for a price that was changed half way", async () => {
    expect((await repriced((_, row) => ({ price: row < 1_000 ? 30 : 35 }))).randomization).toEqual({ kind: "unknown" });
  });

  it("finds a price for each region", async () => {
    const prices = { north: 20, south: 25, west: 30 };
    expect(await repriced(({ region }) => ({ price: prices[region] }))).toMatchObject({
      baseline: { kind: "table", feature: "region", prices },
      randomization: { kind: "none" },
    });
  });

  it("finds uniform draws", async () => {
    const random = seededRandom(1);
    const policy = await repriced((_, row) => ({ price: row % 5 ? 30 : (20 + 20 * random()).toFixed(2) }));
    expect(policy.randomization).toEqual({ kind: "uniform", share: 0.2, low: 20, high: 40 });
  });

  it("finds columns for the baseline price and the propensity", async () => {
    expect(await repriced(({ basket }) => ({ "List Price": Math.ceil(basket), propensity_est: 0.25 }))).toMatchObject({
      priceColumn: "price",
      baseline: { kind: "column", column: "List Price", highest: 90 },
      randomization: { kind: "column", column: "propensity_est", estimated: true },
    });
  });
});
