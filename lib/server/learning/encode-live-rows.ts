import { encodedWidth, encodeFeatures, type Encoder } from "@/lib/engine/encoder";
import type { Ladder } from "@/lib/engine/ladder";
import { rowKindOf } from "@/lib/engine/learners/contract";
import { appendRow, emptyRows } from "@/lib/engine/learners/rows";
import type { Subject } from "@/lib/ledger/subject";

/** Settled quotes as the database sent them. They are parsed in a worker, so that serving does not wait for it. */
export interface LiveQuotes {
  /** Oldest first. Each is a JSON array of QuoteRow. */
  pages: string[];
  count: number;
  /** Each revision's ladder, oldest first, because a draw is read against the ladder that it was made on. */
  ladders: { fromSeq: number; ladder: Ladder }[];
}

type QuoteRow = [seq: number, priceMinor: number, bought: boolean, reason: string, subject: Subject];

/** Features are encoded afresh, so rows from earlier revisions serve any encoder that can read them. */
export function encodeLiveRows({ pages, count, ladders }: LiveQuotes, encoder: Encoder, trainedThrough: number) {
  const live = emptyRows(encodedWidth(encoder), count);
  let newRows = 0;
  let revision = 0;
  for (const page of pages) {
    for (const [seq, priceMinor, bought, reason, subject] of JSON.parse(page) as QuoteRow[]) {
      const context = encodeFeatures(encoder, subject.features);
      // The reason says `opt-out` only when the gate had admitted the quote.
      if (!context || subject.optOut) continue;
      while (revision + 1 < ladders.length && ladders[revision + 1].fromSeq < seq) revision++;
      appendRow(live, context, priceMinor, bought, rowKindOf(reason), ladders[revision].ladder);
      if (seq > trainedThrough) newRows++;
    }
  }
  return { live, newRows };
}
