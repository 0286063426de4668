import { openCheckpoint } from "@/lib/ledger/checkpoint";
import { PERIOD_MS } from "@/lib/ledger/draws";
import { leafHash } from "@/lib/ledger/merkle";
import { checkInclusion } from "@/lib/ledger/proofs";
import type { Subject } from "@/lib/ledger/subject";
import { isRefusal } from "@/lib/refusal";
import { replayPrice, type PriceReplay } from "@/lib/verify/replay-price";
import { can, type Actor } from "../accounts/actor";
import { assignmentKey, drawSource } from "../deployments/keys";
import { readApprovalChain } from "./approval-chain";
import { recordLookUp, ticketFor } from "./look-ups";
import { proveInclusion } from "./proofs";
import { lastBefore, readQuoteRecord, type QuoteRecord } from "./read-quote";
import { readKeyring } from "./signing-keys";

export type QuoteExplanation = Awaited<ReturnType<typeof explainQuote>>;

/** The customer's data is included only for those who may read it, and showing it is recorded. */
export async function explainQuote(actor: Actor, id: string) {
  const record = await readQuoteRecord(id);
  const { subject, orderId, ...rest } = record;
  const { streamId } = record.row.product;
  // A later revision's reveal, or a later day's, gives this quote's key too.
  const revealed = await lastBefore("revealed", streamId, Number.MAX_SAFE_INTEGER);
  const publicUntilMs = (Math.floor(record.started.atMs / PERIOD_MS) + (revealed?.period ?? 0) + 1) * PERIOD_MS;
  const [proof, chain] = await Promise.all([
    checkedProof(streamId, record.event.seq),
    readApprovalChain(record.started),
  ]);
  return {
    ...rest,
    isErased: subject === null,
    customer: await discloseCustomer(actor, record),
    replay: replayRecord(record),
    isDrawKeyPublic:
      revealed !== null &&
      revealed.seq > record.event.seq &&
      (revealed.revisionHash !== record.started.revisionHash || record.event.atMs < publicUntilMs),
    proof,
    chain,
  };
}

export async function discloseCustomer(actor: Actor, { row, subject, orderId }: QuoteRecord) {
  if (subject === null || !can(actor, "audit.read")) return null;
  await recordLookUp(actor, [row.id]);
  const { salt, ...data }: Subject = JSON.parse(subject);
  return { ...data, orderId, ticket: ticketFor(actor, data.customerId) };
}

function replayRecord(record: QuoteRecord): PriceReplay | { replayed: null; differences: string[] } | null {
  const { event, started, subject, row } = record;
  if (subject === null) return null;
  const { streamId } = row.product;
  const draw = event.draw === null ? 0 : drawSource(streamId, started)(event.number, event.atMs);
  try {
    const replay = replayPrice(event, record, { subject, assignmentKey: assignmentKey(streamId), draw });
    const rowDiffers = row.priceMinor !== event.priceMinor || row.reason !== event.reason;
    if (rowDiffers) replay.differences.push("The database's index row for this quote does not match its event");
    return replay;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { replayed: null, differences: [error.message] };
  }
}

async function checkedProof(streamId: number, seq: number) {
  try {
    const inclusion = await proveInclusion(streamId, seq);
    const head = openCheckpoint(inclusion.checkpoint, (await readKeyring()).keys);
    const leaf = leafHash(inclusion.event);
    if (checkInclusion(head, seq, leaf, inclusion.proof)) return { ...inclusion, ...head, leaf };
    return { problem: "This event, or one near it, has been changed in the database since it was signed" };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { problem: error.message };
  }
}
