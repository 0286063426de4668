import { isRefusal, Refusal } from "@/lib/refusal";
import { simulatedNow } from "../clock";
import { logger } from "../logger";
import { singleton } from "../singleton";
import { noSuchQuote, type Replies, type StreamRequest } from "./apply-request";
import { commitBatch } from "./commit-batch";

/** About half a second of work. Beyond it, a quick 503 serves checkout better than a slow price. */
export const MAX_QUEUED = 20_000;
const BATCH_SIZE = 4_000;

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
      const replies = await commitBatch(
        streamId,
        taken.flatMap(({ requests }) => requests),
        taken[0].atMs,
      );
      // The next batch is sent first, so that the database is not idle while these are answered.
      setImmediate(() => {
        for (const { requests, resolve } of taken) resolve(replies.splice(0, requests.length) as never[]);
      });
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
