import { expect, onTestFinished, test } from "vitest";
import { quoteState } from "@/lib/engine/counters";
import { ROW_RANDOM } from "@/lib/engine/learners/contract";
import { fitModel } from "@/lib/engine/learners/model";
import { appendRow, emptyRows } from "@/lib/engine/learners/rows";
import { step } from "@/lib/engine/step";
import { offerFor } from "@/lib/ledger/subject";
import { seededRandom } from "@/lib/numeric/random";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { atTime } from "@/lib/server/clock";
import { sql } from "@/lib/server/db/client";
import { loadSetup } from "@/lib/server/deployments/setup";
import { openInstallation } from "@/lib/server/open-installation";
import { reportOutcomes, serveQuotes } from "@/lib/server/serving/serve";
import { bareDeployment } from "../support/bare-deployment";
import { createInstallation } from "../support/database";
import { exampleTerms } from "../support/terms";

test("500 quotes, a restart and 500 more are the 1,000 of an engine that never stopped", async () => {
  const installation = await createInstallation();
  Object.assign(process.env, installation.env, { FLOORLINE_LOG_LEVEL: "silent" });
  let close = await openInstallation();
  onTestFinished(() => close().then(installation.remove));

  const [random, { ladder }, learner] = [seededRandom("restart"), exampleTerms(), { kind: "pooled" }];
  const log = emptyRows(2, 400);
  while (log.count < 400) {
    const [size, priceMinor] = [2 * random() - 1, 2_000 + Math.round(2_000 * random())];
    appendRow(log, [1, size], priceMinor, priceMinor < 2_500 + 500 * size + 1_500 * random(), ROW_RANDOM, ladder);
  }
  const terms = { learner, randomShare: 0.2, holdoutShare: 0.1, allowanceMinor: 300_000 };
  const shop = await bareDeployment(terms, fitModel({ learner, ladder, log }));
  const counters = await shop.counters();
  const { config, pricer, assignmentKey } = await loadSetup(sql, shop.streamId, counters);
  const atMs = Date.now() + 1_000;
  const buys = (_, place) => place % 5 > 0;

  const [served, unbroken] = [[], []];
  for (let round = 0; round < 10; round++) {
    if (round === 5) close = await close().then(openInstallation);
    const requests = Array.from({ length: 100 }, () => shop.request({ features: { size: 2 * random() - 1 } }));
    const quotes = await atTime(atMs, () => serveQuotes(SYSTEM, requests));
    const sales = quotes.filter(buys).map(({ id }) => ({ quoteId: id, bought: true }));
    await atTime(atMs, () => reportOutcomes(SYSTEM, sales));
    served.push(...quotes);

    const events = requests.map((request) => {
      const subject = { ...request, baselineMinor: null, jurisdiction: null, optOut: false };
      const offer = offerFor(config.terms, assignmentKey, subject, "");
      return step(config, pricer, counters, { type: "quote", offer, first: true, replaces: null }, atMs);
    });
    for (const sold of events.filter(buys))
      step(config, pricer, counters, { type: "outcome", quote: quoteState(sold), bought: true }, atMs);
    unbroken.push(...events);
  }
  const decided = (quotes) => quotes.map(({ reason, priceMinor }) => `${reason} at ${priceMinor}`);
  expect(decided(served)).toEqual(decided(unbroken));
  expect(await shop.counters()).toEqual({ ...counters, lastAtMs: expect.any(Number) });
  expect(new Set(served.map(({ reason }) => reason))).toEqual(new Set(["learned", "random", "holdout", "forced"]));
});
