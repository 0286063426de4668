import { encodeFeatures } from "@/lib/engine/encoder";
import { buyChance, type Model } from "@/lib/engine/learners/model";
import type { Subject } from "@/lib/ledger/subject";
import { observeContexts } from "@/lib/monitor/context-drift";
import { observeOffer, type OfferKind } from "@/lib/monitor/evidence";
import { isExcluded, latestRevision } from "@/lib/monitor/watch";
import type { Setup } from "../deployments/setup";
import { addToQuoteRollups, slotSql, SOLD, type Page } from "./page-of-stream";

const KINDS: Record<string, OfferKind> = { b: "baseline", a: "admitted", o: "other" };
const SAMPLE_SIZE = 200;

/** Shows the detectors the running revision's newly settled quotes, in order. */
export async function observeOffers({ sql, streamId, watch }: Page, through: number): Promise<void> {
  const revision = latestRevision(watch);
  const [{ kinds, paid, times }] = await sql<{ kinds: string | null; paid: (number | null)[]; times: number[] }>(
    `SELECT string_agg(kind, '') AS kinds, array_to_json(array_agg(paid)) AS paid, array_to_json(array_agg(at_ms)) AS times
     FROM (SELECT at_ms, CASE WHEN ${SOLD} THEN price_minor END AS paid,
             CASE WHEN book = 'first' AND lane <> 'uncharged' AND replaced_by IS NULL THEN left(lane, 1) ELSE 'o' END AS kind
           FROM quotes WHERE stream_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq) offers`,
    [streamId, Math.max(watch.settledThrough, revision.seq), through],
  );
  for (let index = 0; kinds !== null && index < kinds.length; index++) {
    if (isExcluded(watch, times[index])) continue;
    observeOffer(watch.evidence, revision, KINDS[kinds[index]], paid[index], times[index]);
  }
}

interface Sampled {
  slot: number;
  reason: string;
  priceMinor: number;
  sold: boolean | null;
  subject: string;
}

/** Compares a sample of newly settled first offers with the certified log, and with what the model expected of them. */
export async function observeSample({ sql, streamId, watch }: Page, setup: Setup, through: number): Promise<void> {
  const rows = await sql<Sampled>(
    `SELECT ${slotSql(watch, "at_ms")} AS slot, reason, price_minor AS "priceMinor", ${SOLD} AS sold, subject FROM quotes
     WHERE stream_id = $1 AND seq > $2 AND seq <= $3 AND first AND subject IS NOT NULL ORDER BY seq LIMIT ${SAMPLE_SIZE}`,
    [streamId, Math.max(watch.settledThrough, setup.started.seq), through],
  );
  if (rows.length === 0) return;
  const { terms } = setup.config;
  const sample = rows.map(({ subject }) => (JSON.parse(subject) as Subject).features);
  const { drift } = watch.evidence;
  if (drift) observeContexts(drift, terms, sample, rows[rows.length - 1].slot);

  const predictions = rows.flatMap(({ slot, reason, priceMinor, sold }, index) => {
    const context = encodeFeatures(terms.encoder, sample[index]);
    const chance = context && buyChance(setup.model.model as Model, terms.ladder, context, priceMinor);
    return chance === null ? [] : [{ slot, reason, chance, sales: Number(sold) }];
  });
  if (predictions.length === 0) return;
  await sql(
    addToQuoteRollups(
      ["sampled", "predicted_sales", "sampled_sales"],
      `SELECT slot, reason, count(*), sum(chance), sum(sales)
       FROM json_to_recordset($2::text::json) AS (slot bigint, reason text, chance float8, sales integer) GROUP BY 1, 2`,
    ),
    [streamId, JSON.stringify(predictions)],
  );
}
