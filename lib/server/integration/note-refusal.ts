import { parseQuoteId } from "@/lib/ledger/quote-id";
import type { Actor } from "../accounts/actor";
import type { Problem } from "../api/problem";
import { now } from "../clock";
import { sql } from "../db/client";
import { logger } from "../logger";
import { singleton } from "../singleton";

const SAVE_AFTER_MS = 1_000;
const MAX_KINDS = 200;
const KEPT_ROWS = 2_000;
const PLAIN_FIELD = /^[\p{L}\w. -]{1,80}$/u;

interface RefusedCall {
  operationId: string;
  actor: Actor;
  /** The path's parameters or the body, as sent. Only the product is taken from it. */
  input: unknown;
  problem: Problem;
}

const unsaved = () => singleton("unsaved-refusals", () => new Map<string, { count: number; atMs: number }>());

/** Counts a refusal for the Integrate tab and returns its problem. A flood of them costs two statements a second. */
export function noteRefusal({ operationId, actor, input, problem }: RefusedCall): Problem {
  const keyName = actor.kind === "key" ? actor.name : "";
  const { status } = problem;
  const kind = JSON.stringify({ ...productNamedBy(input), operationId, keyName, status, detail: impersonal(problem) });
  const kinds = unsaved();
  if (kinds.size === 0) setTimeout(saveRefusals, SAVE_AFTER_MS).unref();
  const count = (kinds.get(kind)?.count ?? 0) + 1;
  if (count > 1 || kinds.size < MAX_KINDS) kinds.set(kind, { count, atMs: now() });
  return problem;
}

function productNamedBy(input: unknown): { product?: string; stream?: number } {
  const sent = Object(input);
  const { product, quoteId, id } = Object(sent.quotes?.[0] ?? sent.outcomes?.[0] ?? sent);
  if (typeof product === "string") return { product: product.slice(0, 200).replace(/\p{Surrogate}/gu, "") };
  const quote = quoteId ?? id;
  return { stream: typeof quote === "string" ? parseQuoteId(quote)?.streamId : undefined };
}

/** A refusal repeats what was sent only in its field's name, in double quotes, or in the JSON parser's message. */
function impersonal({ status, title, detail, field }: Problem): string {
  if (status === 400) return detail.split(":")[0];
  if (field !== undefined && !PLAIN_FIELD.test(field)) return title;
  return detail.replace(/".*"/s, '"…"').slice(0, 300);
}

/** Never rejects: these counts are a help, and not part of the record. */
export async function saveRefusals(): Promise<void> {
  const rows = [...unsaved()].map(([kind, seen]) => ({ ...JSON.parse(kind), ...seen }));
  if (rows.length === 0) return;
  unsaved().clear();
  try {
    await sql(
      `INSERT INTO refused_requests (product_key, operation_id, key_name, status, detail, count, last_at)
       SELECT coalesce((SELECT key FROM "Product" WHERE key = product),
                (SELECT key FROM "Product" JOIN "Deployment" ON "productId" = id WHERE "streamId" = stream), ''),
         "operationId", "keyName", status, detail, sum(count), to_timestamp(max("atMs") / 1000)
       FROM json_to_recordset($1::text::json) AS (product text, stream integer, "operationId" text, "keyName" text,
         status integer, detail text, count bigint, "atMs" float8)
       GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5
       ON CONFLICT (product_key, operation_id, key_name, status, detail)
         DO UPDATE SET count = refused_requests.count + excluded.count, last_at = excluded.last_at`,
      [JSON.stringify(rows)],
    );
    await sql(
      `DELETE FROM refused_requests
       WHERE last_at <= (SELECT last_at FROM refused_requests ORDER BY last_at DESC OFFSET ${KEPT_ROWS} LIMIT 1)`,
    );
  } catch (error) {
    logger().warn({ error }, "The counts of refused requests were not saved");
  }
}
