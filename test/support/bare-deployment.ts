import { randomUUID } from "node:crypto";
import { NO_RESTRICTIONS } from "@/lib/engine/config";
import type { Terms } from "@/lib/engine/terms";
import { canonicalJson, hashOf } from "@/lib/ledger/canonical";
import { isRefusal } from "@/lib/refusal";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { nowDate } from "@/lib/server/clock";
import { db } from "@/lib/server/db/client";
import { changeDeployment, startDeployment } from "@/lib/server/deployments/change-deployment";
import { newDrawChain } from "@/lib/server/deployments/keys";
import { readDeployment } from "@/lib/server/deployments/queries";
import { reportOutcomes, serveQuotes } from "@/lib/server/serving/serve";
import { exampleTerms } from "./terms";

const unwrap = ([reply]) => (isRefusal(reply) ? Promise.reject(reply) : reply);

/** A deployment started with no certificate or review, for tests of serving alone. Every price is a draw by default. */
export async function bareDeployment(
  overrides: Partial<Terms> = {},
  warmStart: unknown = { kind: "collect", version: 1 },
) {
  const key = `plan-${randomUUID().slice(0, 8)}`;
  const { currency, features, baseline, windowMs } = exampleTerms(overrides);
  const product = await db().product.create({
    data: {
      key,
      name: key,
      currency,
      features: JSON.stringify(features),
      baseline: canonicalJson(baseline),
      offersPerDay: 1000,
      windowMs,
      createdBy: SYSTEM.id,
      createdAt: nowDate(),
    },
  });
  const start = (changed: Partial<Terms> = {}) => {
    const { drawNonce, drawCommitment } = newDrawChain();
    const terms = exampleTerms({
      ...overrides,
      ...changed,
      productKey: key,
      drawCommitment,
      warmStartHash: hashOf(warmStart),
    });
    const revision = { revisionId: randomUUID(), terms, drawNonce, warmStart, restrictions: NO_RESTRICTIONS };
    return db().$transaction((transaction) =>
      startDeployment(transaction, { productId: product.id, actorId: SYSTEM.id, ...revision }),
    );
  };
  const { streamId } = await start();
  const request = (fields = {}) => ({
    requestId: randomUUID(),
    product: key,
    customerId: randomUUID(),
    features: { size: 0.5 },
    ...fields,
  });
  return {
    key,
    streamId,
    start,
    request,
    quote: (fields = {}) => serveQuotes(SYSTEM, [request(fields)]).then(unwrap),
    quotes: (count: number) =>
      serveQuotes(
        SYSTEM,
        Array.from({ length: count }, () => request()),
      ),
    outcome: (quoteId: string, bought = true, fields = {}) =>
      reportOutcomes(SYSTEM, [{ quoteId, bought, ...fields }]).then(unwrap),
    change: (...changes) => db().$transaction((transaction) => changeDeployment(transaction, streamId, changes)),
    counters: async () => (await readDeployment({ streamId }))!.counters,
  };
}
