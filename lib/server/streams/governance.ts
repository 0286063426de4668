import { canonicalJson } from "@/lib/ledger/canonical";
import { GOVERNANCE_STREAM_ID, type GovernanceEvent } from "@/lib/ledger/governance-event";
import { eventActor, type Actor } from "../accounts/actor";
import { now } from "../clock";
import { db, sqlIn, type Transaction } from "../db/client";

/** Appends a governance event, such as `record("launch.approved", "launch:…", { revisionHash })`. */
export type Recorder = (type: string, subject: string, data?: GovernanceEvent["data"]) => Promise<GovernanceEvent>;

/**
 * Runs a change and its events in one transaction. The governance stream is locked first, so changes happen one at a
 * time and whatever `change` reads stays true until it commits. Do slow work before calling this.
 */
export function governed<Result>(
  actor: Actor,
  change: (transaction: Transaction, record: Recorder) => Promise<Result>,
): Promise<Result> {
  return db().$transaction(async (transaction) => {
    const sql = sqlIn(transaction);
    let [{ size }] = await sql<{ size: number }>("SELECT size FROM streams WHERE id = $1 FOR UPDATE", [
      GOVERNANCE_STREAM_ID,
    ]);
    return change(transaction, async (type, subject, data = {}) => {
      const event = { seq: size++, atMs: now(), type, actor: eventActor(actor), subject, data };
      await sql(
        `WITH added AS (INSERT INTO events (stream_id, seq, type, body) VALUES ($1, $2, $3, $4))
         UPDATE streams SET size = size + 1 WHERE id = $1`,
        [GOVERNANCE_STREAM_ID, event.seq, type, canonicalJson(event)],
      );
      return event;
    });
  });
}
