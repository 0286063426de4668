import { beforeAll, expect, test } from "vitest";
import { dayOf } from "@/lib/day-range";
import { DAY_MS } from "@/lib/durations";
import { REASONS } from "@/lib/engine/reasons";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { checkTrail } from "@/lib/server/audit/check-trail";
import { compareQuotes } from "@/lib/server/audit/compare-quotes";
import { assembleEvidence } from "@/lib/server/audit/evidence-pack";
import { explainQuote } from "@/lib/server/audit/explain-quote";
import { findQuoteId, resolveSearch } from "@/lib/server/audit/look-ups";
import { certifiedProduct } from "../support/certificates";
import { everyReason } from "../support/every-reason";
import { quoteFor, runningLaunch } from "../support/launches";
import { useInstallation } from "../support/use-installation";

useInstallation();
let history;
beforeAll(async () => void (history = await everyReason()));
const quotesOf = (wanted) => history.quotes.filter((quote) => quote.reason === wanted && quote !== history.erased);

test("a history with every reason and follow-up passes the server's check", async () => {
  expect(await checkTrail()).toMatchObject({ failure: null, tally: { starts: 2, pricesErased: 1 } });
});

test.each(REASONS)("a %s quote replays alone, is proved, and leads back to its approver", async (reason) => {
  for (const { id, priceMinor } of [quotesOf(reason)[0], quotesOf(reason).at(-1)]) {
    const { replay, proof, chain } = await explainQuote(SYSTEM, id);
    expect(replay).toMatchObject({ differences: [], replayed: { reason, priceMinor } });
    expect(proof.problem).toBeUndefined();
    expect(chain.steps.find(({ type }) => type === "launch.approved").actor.id).toBe(history.approver.id);
    expect(chain.certificate.log.name).toBe("sample");
  }
});

test("the causes of a gap add up to it, and only auditors learn which input it was", async () => {
  const learned = quotesOf("learned").sort((a, b) => a.price - b.price);
  const [cheap, dear] = [learned[0], learned.at(-1)];
  const kinds = async (actor, other) => (await compareQuotes(actor, cheap.id, other.id)).causes.map(({ kind }) => kind);
  for (const other of REASONS.map((reason) => quotesOf(reason).at(-1))) {
    const { causes } = await compareQuotes(SYSTEM, cheap.id, other.id);
    expect(causes.reduce((sum, { amountMinor }) => sum + amountMinor, 0)).toBe(other.priceMinor - cheap.priceMinor);
  }
  expect((await compareQuotes(SYSTEM, cheap.id, dear.id)).causes.map(({ feature }) => feature)).toContain("basket");
  expect(await kinds(history.manager, dear)).toContain("inputs");
  expect(await kinds(history.manager, dear)).not.toContain("feature");
  expect(await kinds(SYSTEM, quotesOf("frozen")[0])).toContain("rule");
  expect(await kinds(SYSTEM, cheap)).toEqual([]);
});

test("a search finds a quote by its order, and a comparison by its customer", async () => {
  const sold = history.quotes.find(({ price, request }) => price <= 23 + request.features.basket / 6);
  expect(await resolveSearch(SYSTEM, `order-${sold.id.split("_")[2]}`)).toEqual({ quoteId: sold.id });
  expect(await findQuoteId(SYSTEM, sold.request.customerId, history.erased.id)).toBe(sold.id);
  await expect(findQuoteId(history.manager, sold.request.customerId, history.erased.id)).rejects.toThrow(
    "Only auditors",
  );
});

test("an evidence pack covers one launch, or every launch of its days", async () => {
  const scope = { product: history.productKey, timeZone: "UTC" };
  const [one, all] = [await assembleEvidence(SYSTEM, scope, history.launchId), await assembleEvidence(SYSTEM, scope)];
  expect([one.launches.length, all.launches.length]).toEqual([1, 2]);
  expect(one.report.reasons.map(({ reason }) => reason)).not.toContain("shadow");
  expect(all.report.reasons.reduce((sum, { quotes }) => sum + quotes, 0)).toBe(history.quotes.length);
  expect(one.changes.map(({ type }) => type)).toContain("freeze.created");
  expect(one.forced.episodes).toMatchObject([{ cause: "open-quotes" }]);
  const day = (daysAgo) => dayOf(Date.now() - daysAgo * DAY_MS, "UTC");
  const [until, dayAfter] = [day(2), day(1)];
  expect((await assembleEvidence(SYSTEM, { ...scope, until })).plan.prior.day).toBe(dayAfter);
});

test("an input that the second launch dropped is put down to the change of launch", async () => {
  const certified = await certifiedProduct();
  const learnedQuote = async (terms) => {
    await runningLaunch({ certified, terms: { holdoutShare: 0, randomShare: 0, ...terms } });
    const quote = await quoteFor(certified.product);
    expect(quote.reason).toBe("learned");
    return quote.id;
  };
  const [first, second] = [await learnedQuote({}), await learnedQuote({ featureNames: ["region", "member"] })];
  expect((await compareQuotes(SYSTEM, first, second)).causes.map(({ kind }) => kind)).toEqual(["revision"]);
});
