import type { DeploymentEvent, EventOf, QuoteEvent } from "@/lib/engine/events";
import { parseQuoteId } from "@/lib/ledger/quote-id";
import { Refusal } from "@/lib/refusal";
import type { Circumstances } from "@/lib/verify/replay-price";
import { sql } from "../db/client";
import { readEvent } from "../streams/read-event";
import { QUOTE_COLUMNS, type QuoteRow } from "./search-quotes";
import { listDeployedProducts } from "./streams";

/** A quote with all that decided it. `subject` and `orderId` are personal, so this never leaves the server as it is. */
export interface QuoteRecord extends Circumstances {
  row: QuoteRow;
  event: QuoteEvent;
  stopped: EventOf<"stopped" | "retired"> | null;
  subject: string | null;
  orderId: string | null;
}

export async function readQuoteRecord(id: string): Promise<QuoteRecord> {
  const { streamId, seq } = parseQuoteId(id) ?? { streamId: 0, seq: 0 };
  const [stored] = await sql<Omit<QuoteRow, "id" | "product"> & Pick<QuoteRecord, "subject" | "orderId">>(
    `SELECT ${QUOTE_COLUMNS}, subject, order_id AS "orderId" FROM quotes WHERE stream_id = $1 AND seq = $2`,
    [streamId, seq],
  );
  const product = (await listDeployedProducts()).find((each) => each.streamId === streamId);
  if (!stored || !product) throw new Refusal("not-found", "There is no such quote");

  const [event, started, model, restricted, ramped, stopped] = await Promise.all([
    readEvent<"quote">(sql, streamId, seq),
    lastBefore("started", streamId, seq),
    lastBefore("model", streamId, seq),
    lastBefore("restricted", streamId, seq),
    lastBefore("ramped", streamId, seq),
    lastBefore("stopped", streamId, seq),
  ]);
  if (!started || !model || !restricted)
    throw new Refusal("conflict", "The events that decided this quote are missing from the database");
  const { subject, orderId, ...row } = stored;
  const isStopped = stopped !== null && stopped.seq > started.seq;
  return {
    row: { ...row, id, product },
    event,
    started,
    model,
    restrictions: restricted.restrictions,
    rampStep: ramped && ramped.seq > started.seq ? ramped.rampStep : 0,
    isStopped,
    stopped: isStopped ? (stopped as QuoteRecord["stopped"]) : null,
    subject,
    orderId,
  };
}

/** For the rare types, which have an index. */
export async function lastBefore<Type extends DeploymentEvent["type"]>(
  type: Type,
  streamId: number,
  seq: number,
): Promise<EventOf<Type> | null> {
  const [row] = await sql<{ body: string }>(
    "SELECT body FROM events WHERE stream_id = $1 AND type = $2 AND seq < $3 ORDER BY seq DESC LIMIT 1",
    [streamId, type, seq],
  );
  return row ? JSON.parse(row.body) : null;
}

export async function listStarts(streamId: number): Promise<EventOf<"started">[]> {
  const rows = await sql<{ body: string }>(
    "SELECT body FROM events WHERE stream_id = $1 AND type = 'started' ORDER BY seq",
    [streamId],
  );
  return rows.map(({ body }) => JSON.parse(body));
}

/** Adds each quote's event, for the lists that show its draw or its budget. */
export async function withEvents(quotes: QuoteRow[]): Promise<(QuoteRow & { event: QuoteEvent })[]> {
  const rows = await sql<{ body: string }>(
    `SELECT (SELECT body FROM events WHERE stream_id = id AND seq = number) AS body
     FROM unnest($1::int[], $2::bigint[]) WITH ORDINALITY AS wanted(id, number, place) ORDER BY place`,
    [quotes.map((quote) => quote.product.streamId), quotes.map((quote) => quote.seq)],
  );
  return quotes.map((quote, place) => ({ ...quote, event: JSON.parse(rows[place].body) }));
}
