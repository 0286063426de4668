import { describe, expect, test, vi } from "vitest";
import { DAY_MS, MINUTE_MS } from "@/lib/durations";
import { isOnLadder } from "@/lib/engine/ladder";
import { rowKindOf } from "@/lib/engine/learners/contract";
import { fitModel } from "@/lib/engine/learners/model";
import { appendRow, emptyRows } from "@/lib/engine/learners/rows";
import { leastAllowanceMinor, floorTerms } from "@/lib/engine/reserve";
import { canonicalJson, hashOf } from "@/lib/ledger/canonical";
import { seededRandom } from "@/lib/numeric/random";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { atTime } from "@/lib/server/clock";
import { db, sql } from "@/lib/server/db/client";
import { readDeployment } from "@/lib/server/deployments/queries";
import { settleDeployment } from "@/lib/server/deployments/settle-deployment";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { computeWarmStart } from "@/lib/server/learning/compute-warm-start";
import { encodeLiveRows } from "@/lib/server/learning/encode-live-rows";
import { queueDueRefits } from "@/lib/server/learning/queue-due-refits";
import { readLiveQuotes } from "@/lib/server/learning/read-live-quotes";
import { refitDeployment } from "@/lib/server/learning/refit-deployment";
import { runWhatIf } from "@/lib/server/learning/run-what-if";
import { lookUpQuote, serveQuotes } from "@/lib/server/serving/serve";
import { runTask } from "@/lib/server/workers/run-task";
import { bareDeployment } from "../support/bare-deployment";
import { certifiedProduct } from "../support/certificates";
import { exampleTerms } from "../support/terms";
import { useInstallation } from "../support/use-installation";

vi.mock("@/lib/server/workers/run-task", { spy: true });
useInstallation({ FLOORLINE_LOG_LEVEL: "silent" });

const { ladder } = exampleTerms();
const learner = { kind: "pooled" };

/** A cold pooled deployment whose clock moves on a window with each round. */
async function coldShop(overrides = {}) {
  const terms = { learner, randomShare: 0, ...overrides };
  const shop = await bareDeployment(terms, fitModel({ learner: terms.learner, ladder, log: emptyRows(2) }));
  const random = seededRandom("shop");
  let clockMs = Date.now() + MINUTE_MS;
  const now = (work) => atTime(clockMs, work);
  const serve = (count, buys = (quote) => random() < (4_500 - quote.priceMinor) / 3_500) =>
    now(async () => {
      const quotes = await shop.quotes(count);
      await Promise.all(quotes.filter(buys).map((quote) => shop.outcome(quote.id)));
      return quotes;
    });
  const settle = (afterMs = 2 * MINUTE_MS) => ((clockMs += afterMs), now(() => settleDeployment(shop.streamId)));
  const learn = () => now(async () => (await queueDueRefits(), drainJobs()));
  const state = () => readDeployment({ streamId: shop.streamId });
  /** Makes `change` after the refit has read its rows, and before its model can land. */
  const refitDuring = (change) => {
    vi.mocked(runTask).mockImplementationOnce((...task) => change().then(() => runTask(...task)));
    return now(() => refitDeployment(shop.streamId));
  };
  return { ...shop, now, refitDuring, serve, settle, learn, state, clock: () => clockMs };
}

describe("live refits", () => {
  test("a cold deployment draws, waits for the window, learns, and then posts learned prices", async () => {
    const shop = await coldShop();
    const opening = await shop.serve(200);
    const draws = opening.filter((quote) => quote.reason === "random").length;
    expect(draws).toBeGreaterThan(30);
    expect(draws).toBeLessThan(60);

    await shop.learn();
    expect((await shop.state()).model.trainedThrough).toBe(-1);
    await shop.settle();
    await shop.learn();
    const { model, counters } = await shop.state();
    expect(model).toMatchObject({ trainedThrough: counters.settledThrough, learnedDraws: draws });
    expect(model.model).toMatchObject({ liveRows: 200, coverage: { draws } });
    expect(model.hash).toBe(hashOf(model.model));
    expect((await shop.serve(100)).some((quote) => quote.reason === "learned")).toBe(true);
    expect(await shop.now(queueDueRefits)).toBe(0);
  });

  test("sales at high prices reported a day later, and refusals never, teach what prompt reports would", async () => {
    const shop = await coldShop({ windowMs: 2 * DAY_MS, randomShare: 1 });
    const isSale = ({ priceMinor }, place) => priceMinor < 2_500 + 200 * (place % 10);
    const quotes = await shop.serve(200, (quote, place) => isSale(quote, place) && quote.priceMinor < 3_000);
    await shop.settle(DAY_MS);
    await shop.learn();
    expect((await shop.state()).model.model.liveRows).toBe(0);
    const slow = quotes.filter(isSale).filter(({ priceMinor }) => priceMinor >= 3_000);
    expect(slow.length).toBeGreaterThan(10);
    await shop.now(() => Promise.all(slow.map(({ id }) => shop.outcome(id))));
    await shop.settle(DAY_MS + MINUTE_MS);
    await shop.learn();

    const live = emptyRows(2, quotes.length);
    quotes.forEach((quote, place) =>
      appendRow(live, [1, 0.5], quote.priceMinor, isSale(quote, place), rowKindOf(quote.reason), ladder),
    );
    const prompt = fitModel({ learner, ladder, log: emptyRows(2), live });
    expect(prompt.curves.length).toBeGreaterThan(0);
    expect((await shop.state()).model.hash).toBe(hashOf(prompt));
  });

  test("after learning from features that are tiny, vast, blank or no number, prices stay on the ladder", async () => {
    const shop = await coldShop({ randomShare: 0.5 });
    const odd = () =>
      shop.now(() =>
        Promise.all([1e-30, 5e19, -5e19, "NaN", "", null].map((size) => shop.quote({ features: { size } }))),
      );
    for (const { id } of await odd()) await shop.now(() => shop.outcome(id));
    await shop.serve(150);
    await shop.settle();
    await shop.learn();
    expect((await shop.state()).model.model.liveRows).toBe(153);
    const quotes = [...(await odd()), ...(await shop.serve(50))];
    expect(quotes.filter(({ priceMinor }) => !isOnLadder(ladder, priceMinor))).toEqual([]);
    expect(quotes.filter(({ reason }) => reason === "unusable-context")).toHaveLength(3);
    expect(quotes.some(({ reason }) => reason === "learned")).toBe(true);
  });

  test("late purchases, erased quotes and open quotes never train", async () => {
    const shop = await coldShop();
    const [late, erased] = await shop.serve(10, () => false);
    await shop.settle();
    await shop.now(() => shop.outcome(late.id));
    const seq = Number(erased.id.split("_")[2]);
    await sql("UPDATE quotes SET subject = NULL WHERE stream_id = $1 AND seq = $2", [shop.streamId, seq]);
    await shop.serve(5);
    await shop.now(() => refitDeployment(shop.streamId));
    expect((await shop.state()).model.model.liveRows).toBe(8);
  });

  test.each([learner, { kind: "classic", preset: "practical" }])(
    "an exclusion makes $kind forget its window",
    async (kind) => {
      const shop = await coldShop({ learner: kind });
      await shop.serve(60);
      await shop.settle();
      const fromMs = shop.clock();
      await shop.serve(70, () => false);
      await shop.settle();
      await shop.learn();
      expect((await shop.state()).model.model.liveRows).toBe(130);

      await shop.now(() =>
        shop.change({ type: "excluded", actor: "system", fromMs, untilMs: fromMs + 1, cause: "Outage" }),
      );
      await shop.learn();
      expect((await shop.state()).model.model.liveRows).toBe(60);
      expect(await shop.now(queueDueRefits)).toBe(0);
    },
  );

  test("a model fitted for one revision never lands on the next, which still learns from the earlier rows", async () => {
    const shop = await coldShop();
    await shop.serve(100);
    await shop.settle();
    expect(await shop.refitDuring(() => shop.start({ beta: 0.1 }))).toBeNull();
    expect((await shop.state()).model.trainedThrough).toBe(-1);
    await shop.learn();
    expect((await shop.state()).model.model.liveRows).toBe(100);
  });

  test("a model fitted on rows that were excluded meanwhile never lands", async () => {
    const shop = await coldShop();
    const fromMs = shop.clock();
    await shop.serve(100);
    await shop.settle();
    const exclusion = { type: "excluded", actor: "system", fromMs, untilMs: fromMs + 1, cause: "Outage" };
    expect(await shop.refitDuring(() => shop.change(exclusion))).toBeNull();
    expect((await shop.state()).model.trainedThrough).toBe(-1);
  });

  test.each([
    ["a freeze", { freezes: [{ kind: "cap", priceMinor: 2_500 }] }, 45],
    ["a rule that forces the baseline", { rules: [{ jurisdictions: ["*"], notice: "", forceBaseline: true }] }, 45],
    ["a freeze above every price", { freezes: [{ kind: "cap", priceMinor: 9_000 }] }, 105],
  ])("draws that were open when %s began train only if it could void none", async (_, limits, count) => {
    const shop = await coldShop({ randomShare: 1 });
    await shop.serve(40);
    await shop.settle();
    const open = await shop.serve(60, (_, place) => place % 2 === 0);
    const period = { id: "limit", fromMs: shop.clock(), untilMs: shop.clock() + MINUTE_MS };
    const [rules, freezes] = [limits.rules, limits.freezes].map((list = []) =>
      list.map((one) => ({ ...one, ...period })),
    );
    await shop.now(() => shop.change({ type: "restricted", actor: "system", restrictions: { rules, freezes } }));
    await shop.now(() => Promise.all(open.map(({ id }) => lookUpQuote(SYSTEM, id))));
    await shop.settle();
    await shop.serve(5);
    await shop.settle();
    expect((await readLiveQuotes(shop.streamId, (await shop.counters()).settledThrough, 0)).count).toBe(count);
  });

  test("rows come back in order across pages", async () => {
    const shop = await coldShop();
    for (let batch = 0; batch < 3; batch++) await shop.serve(800, () => false);
    await shop.settle();
    const { pages, count } = await readLiveQuotes(shop.streamId, (await shop.counters()).settledThrough, 0);
    const stored = await db().quote.findMany({ where: { streamId: shop.streamId }, orderBy: { seq: "asc" } });
    expect(count).toBe(2_400);
    expect(pages.flatMap((page) => JSON.parse(page).map(([seq]) => seq))).toEqual(stored.map((row) => Number(row.seq)));
  });

  test("an opted-out customer does not train, even when held out or quoted before they left", async () => {
    const shop = await bareDeployment({ holdoutShare: 0.5 });
    const quotes = await serveQuotes(
      SYSTEM,
      Array.from({ length: 60 }, (_, place) => shop.request({ optOut: place >= 10 })),
    );
    expect(quotes.slice(10).map(({ reason }) => reason)).toContain("holdout");
    await shop.quote({ customerId: "leaves-later" });
    await db().optOut.create({ data: { customerId: "leaves-later", createdAt: new Date() } });
    const stored = await readLiveQuotes(shop.streamId, (await shop.counters()).events, 0);
    expect(encodeLiveRows(stored, exampleTerms().encoder, -1).live.count).toBe(10);
  });
});

describe("before a launch", () => {
  test("the warm start and the what-if come from the log, repeat exactly, and name a remedy that works", async () => {
    const { logId, certificate } = await certifiedProduct({ rows: 4_000 });
    const warm = await computeWarmStart({ logId, featureNames: ["region", "basket"], learner, ladder });
    expect(JSON.parse(canonicalJson(warm.model))).toEqual(warm.model);
    expect(warm.summary).toMatchObject({ rows: 4_000, width: 5 });
    expect(warm.summary.conditionNumber).toBeLessThan(20);
    expect(warm.summary.uncoveredShare).toBe(0);

    const { lowerBoundMinor } = certificate.report;
    const terms = exampleTerms({ learner, encoder: warm.encoder, randomShare: 0, windowMs: DAY_MS, beta: 0.01 });
    terms.certificate.lowerBoundMinor = lowerBoundMinor;
    terms.allowanceMinor = leastAllowanceMinor(floorTerms(lowerBoundMinor, 3_000, terms.beta, terms.delta));
    const input = { logId, terms, offersPerDay: 2_000 };
    const tight = await runWhatIf(input);
    expect(await runWhatIf(input)).toEqual(tight);
    expect(tight.forcedShare).toBeGreaterThan(0.1);
    expect(tight.lift.low).toBeLessThan(tight.lift.high);
    for (const [name, value] of Object.entries(tight.remedy)) {
      const mended = await runWhatIf({ ...input, terms: { ...terms, [name]: value } });
      expect(mended).toMatchObject({ remedy: null });
    }
  });
});
