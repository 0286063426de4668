import type { DeploymentEvent } from "@/lib/engine/events";
import type { Checkpoint } from "@/lib/ledger/checkpoint";
import { EVENT_INFIX, MARK_BYTES, MARK_PREFIX, SUBJECT_PREFIX } from "@/lib/ledger/export-format";
import type { LaterErasure, StreamOpening } from "@/lib/ledger/export-format";
import { GOVERNANCE_STREAM_ID } from "@/lib/ledger/governance-event";
import type { NoteKey } from "@/lib/ledger/signed-note";
import { emptyApprovals, readReview } from "./approvals";
import {
  addLeaf,
  finishTree,
  matchCheckpoint,
  matchLaterErasure,
  matchOlderCheckpoints,
  startTree,
} from "./check-tree";
import { readMandate, type Mandates } from "./mandates";
import { accountForErasure, replayChange } from "./replay-change";
import { replayFollowup } from "./replay-followup";
import { replayQuote } from "./replay-quote";
import { finishReplay, startReplay, type Replay } from "./replay-state";
import { fail, type StreamSummary, type Tally } from "./report";

const MARK_END = MARK_PREFIX.length + 2 * MARK_BYTES;
const BODY_START = MARK_END + EVENT_INFIX.length;

/** Takes one stream's lines in order. */
export interface StreamCheck {
  id: number;
  /** The event being checked, or null between events. */
  currentSeq(): number | null;
  subject(line: string): void;
  event(line: string): void;
  checkpoint(note: string): void;
  laterErasure(erasure: LaterErasure): void;
  finish(): StreamSummary;
}

export function checkStream(
  opening: StreamOpening,
  { keys, since, mandates, tally }: { keys: NoteKey[]; since: Checkpoint[]; mandates: Mandates; tally: Tally },
): StreamCheck {
  const tree = startTree(opening.id, keys, since, tally);
  const replay = opening.id === GOVERNANCE_STREAM_ID ? null : startReplay(opening, mandates, tally);
  const approvals = emptyApprovals();
  let subject: string | null = null;
  let seq: number | null = null;

  return {
    id: opening.id,
    currentSeq: () => seq,
    subject(line) {
      seq = tree.frontier.size;
      if (subject !== null || !line.endsWith("}")) fail("The customer data before this event is damaged or repeated");
      subject = line.slice(SUBJECT_PREFIX.length, -1);
    },
    event(line) {
      seq = tree.frontier.size;
      const body = line.slice(BODY_START, -1);
      const isFramed = line.startsWith(EVENT_INFIX, MARK_END) && line.endsWith("}");
      if (!isFramed || !addLeaf(tree, body).startsWith(line.slice(MARK_PREFIX.length, MARK_END))) {
        fail("This event is not the one that was signed: it was changed or cut off");
      }
      const event = JSON.parse(body);
      if (event.seq !== seq) fail(`Event ${event.seq} stands in its place: an event was dropped, added or moved`);
      if (subject !== null && (!replay || event.type !== "quote"))
        fail("Customer data stands before an event that is no quote");
      if (replay) replayEvent(replay, event, body, subject);
      else {
        readReview(approvals, event);
        readMandate(mandates, event);
      }
      matchOlderCheckpoints(tree);
      tally.events++;
      subject = seq = null;
    },
    checkpoint: (note) => matchCheckpoint(tree, note),
    laterErasure(erasure) {
      const quotes = matchLaterErasure(tree, erasure);
      if (replay) accountForErasure(replay, quotes);
    },
    finish() {
      finishTree(tree, opening.size);
      const replayed = replay ? finishReplay(replay) : { product: null, brokenPromises: 0, countersHash: null };
      return { id: opening.id, size: opening.size, checkpoint: tree.signed.note, ...replayed };
    },
  };
}

function replayEvent(replay: Replay, event: DeploymentEvent, body: string, subject: string | null): void {
  if (!Number.isSafeInteger(event.atMs) || event.atMs < replay.counters.lastAtMs)
    fail("Its time is before the last event's");
  switch (event.type) {
    case "quote":
      return replayQuote(replay, event, body, subject);
    case "outcome":
    case "late-purchase":
    case "refund":
    case "voided":
    case "settled":
      return replayFollowup(replay, event, body);
    default:
      return replayChange(replay, event, body);
  }
}
