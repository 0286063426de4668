import { DAY_MS } from "@/lib/durations";
import type { Reason } from "@/lib/engine/reasons";
import { quoteId } from "@/lib/ledger/quote-id";
import { now } from "../clock";
import { db, sql } from "../db/client";
import { readDeployment } from "../deployments/queries";
import { readProduct } from "../products/queries";
import type { Pricing } from "./example-request";
import { integrationHints, type RecentQuote } from "./hints";

const EXAMINED = 200;
const SHOWN = 10;
const REFUSALS_SHOWN_MS = 7 * DAY_MS;

interface QuoteRow extends Omit<RecentQuote, "subject"> {
  seq: number;
  atMs: number;
  priceMinor: number;
  reason: Reason;
  subject: string | null;
}

export type Integration = Awaited<ReturnType<typeof readIntegration>>;

/** What the Integrate tab shows. Anyone who can view may read it, so it holds no customer's data. */
export async function readIntegration(productKey: string) {
  const product = await readProduct(productKey);
  const deployment = await readDeployment({ productId: product.id });
  const pricing: Pricing = deployment?.terms ?? { ...product, productKey };
  const refusals = await db().refusedRequest.findMany({
    where: { productKey: { in: [productKey, ""] }, lastAt: { gt: new Date(now() - REFUSALS_SHOWN_MS) } },
    orderBy: { lastAt: "desc" },
    take: 2 * SHOWN,
  });
  const known = { pricing, refusals: refusals.map((row) => ({ ...row, count: Number(row.count) })) };
  if (!deployment) return { ...known, stage: null, windowMs: product.windowMs, quotes: [], hints: [] };

  const { streamId, terms, stage, counters, restrictions } = deployment;
  const rows = await sql<QuoteRow>(
    `SELECT seq, at_ms AS "atMs", closes_at_ms AS "closesAtMs", price_minor AS "priceMinor", reason, outcome, subject
     FROM quotes WHERE stream_id = $1 ORDER BY seq DESC LIMIT ${EXAMINED}`,
    [streamId],
  );
  // An earlier launch may have stored other features.
  const current = rows
    .filter(({ seq }) => seq > counters.startedSeq)
    .map((row) => ({ ...row, subject: JSON.parse(row.subject ?? "null") }));
  return {
    ...known,
    stage,
    windowMs: terms.windowMs,
    hints: integrationHints(terms, restrictions.rules, current, now()),
    quotes: rows.slice(0, SHOWN).map(({ seq, atMs, priceMinor, reason, outcome, closesAtMs }) => ({
      id: quoteId(streamId, seq),
      atMs,
      priceMinor,
      reason,
      outcome: outcome ?? (closesAtMs > now() ? "open" : "silent"),
    })),
  };
}
