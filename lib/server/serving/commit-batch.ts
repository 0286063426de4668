import { isRefusal } from "@/lib/refusal";
import { withTransaction } from "../db/with-transaction";
import { loadSetup } from "../deployments/setup";
import { learnFacts, nothingWanted, openBatch, readFacts, writeBatch } from "../streams/batch";
import { applyRequest, wantFacts, type StreamRequest } from "./apply-request";

const PART_SIZE = 200;

/**
 * Applies requests in order, in one transaction, and gives each one's reply or refusal.
 * Every part's read is sent at once and each write as it is ready, so the database works while the parts are priced.
 */
export function commitBatch(streamId: number, requests: StreamRequest[], atMs?: number): Promise<unknown[]> {
  const parts = Array.from({ length: Math.ceil(requests.length / PART_SIZE) }, (_, place) =>
    requests.slice(place * PART_SIZE, (place + 1) * PART_SIZE),
  );
  return withTransaction(async (sql, send) => {
    const opening = openBatch(sql, streamId, wantedBy(parts[0]), atMs);
    const reads = parts.map((part, place) => place > 0 && send(readFacts(sql, streamId, wantedBy(part))));
    const batch = await opening;
    const setup = await loadSetup(sql, streamId, batch.counters);
    const replies: unknown[] = [];
    for (const [place, part] of parts.entries()) {
      if (reads[place]) await learnFacts(sql, batch, await reads[place]);
      for (const request of part) {
        try {
          replies.push(applyRequest(batch, setup, request));
        } catch (error) {
          if (!isRefusal(error)) throw error;
          replies.push(error);
        }
      }
      send(writeBatch(sql, batch));
    }
    return replies;
  });
}

function wantedBy(requests: StreamRequest[] = []) {
  const wanted = nothingWanted();
  for (const request of requests) wantFacts(wanted, request);
  return wanted;
}
