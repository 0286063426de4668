import { isRefusal, Refusal } from "@/lib/refusal";
import { simulatedNow } from "../clock";
import { withTransaction } from "../db/with-transaction";
import { loadSetup } from "../deployments/setup";
import { logger } from "../logger";
import { singleton } from "../singleton";
import { nothingWanted, openBatch, writeBatch } from "../streams/batch";
import { applyRequest, noSuchQuote, wantFacts, type Replies, type StreamRequest } from "./apply-request";

/** About half a second of work. Beyond it, a quick 503 serves checkout better than a slow price. */
export const MAX_QUEUED = 20_000;
const BATCH_SIZE = 2_000;
const PART_SIZE = 200;

interface Waiting {
  requests: StreamRequest[];
  atMs: number | undefined;
  resolve: (replies: never[]) => void;
  reject: (error: Refusal) => void;
}

interface Queue {
  waiting: Waiting[];
  size: number;
}

const queues = () => singleton("queues", () => new Map<number, Queue>());

/**
 * Applies requests in order and answers once they are committed, with a refusal in place of each one refused.
 * One batch is in flight for each deployment, and the next takes whatever has queued meanwhile.
 */
export function submit<Type extends StreamRequest["type"]>(
  streamId: number,
  requests: (StreamRequest & { type: Type })[],
): Promise<(Replies[Type] | Refusal)[]> {
  return new Promise((resolve, reject) => {
    let queue = queues().get(streamId);
    if (!queue) {
      queues().set(streamId, (queue = { waiting: [], size: 0 }));
      setImmediate(drain, streamId, queue);
    }
    if (queue.size + requests.length > MAX_QUEUED) return reject(new Refusal("unavailable", "Floorline is overloaded"));
    queue.waiting.push({ requests, atMs: simulatedNow(), resolve, reject });
    queue.size += requests.length;
  });
}

async function drain(streamId: number, queue: Queue): Promise<void> {
  while (queue.waiting.length > 0) {
    let [count, size] = [0, 0];
    while (count < queue.waiting.length && size < BATCH_SIZE) size += queue.waiting[count++].requests.length;
    const taken = queue.waiting.splice(0, count);
    queue.size -= size;
    try {
      const replies = await commit(streamId, taken);
      taken.forEach((waiting, index) => waiting.resolve(replies[index] as never[]));
    } catch (error) {
      if (!isRefusal(error)) logger().error({ error, streamId }, "A batch was not committed");
      // The one refusal of a whole batch is an unknown stream, which only a wrong quote id can name.
      for (const { requests, resolve, reject } of taken) {
        if (isRefusal(error)) resolve(requests.map(noSuchQuote) as never[]);
        else reject(new Refusal("unavailable", "The request could not be recorded. Send it again"));
      }
    }
  }
  queues().delete(streamId);
}

function commit(streamId: number, taken: Waiting[]): Promise<unknown[][]> {
  const wanted = nothingWanted();
  for (const { requests } of taken) for (const request of requests) wantFacts(wanted, request);
  return withTransaction(async (sql, send) => {
    const batch = await openBatch(sql, streamId, wanted, taken[0].atMs);
    const setup = await loadSetup(sql, streamId, batch.counters);
    const apply = (request: StreamRequest) => {
      try {
        return applyRequest(batch, setup, request);
      } catch (error) {
        if (isRefusal(error)) return error;
        throw error;
      }
    };
    const replies = taken.map(({ requests }) => {
      // Writing as it goes lets the database insert one part while the next is priced.
      if (batch.events.length >= PART_SIZE) send(writeBatch(sql, batch));
      return requests.map(apply);
    });
    send(writeBatch(sql, batch));
    return replies;
  });
}
