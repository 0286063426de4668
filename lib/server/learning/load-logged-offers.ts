import { LRUCache } from "lru-cache";
import { MINUTE_MS } from "@/lib/durations";
import type { Encoder } from "@/lib/engine/encoder";
import { ROW_RANDOM } from "@/lib/engine/learners/contract";
import { hashOf } from "@/lib/ledger/canonical";
import { tableBuffers } from "@/lib/logs/log-table";
import type { LoggedOffers } from "@/lib/simulate/learner-profile";
import { loadLog, readReadyLog } from "../logs/load-log";
import { singleton } from "../singleton";
import { runTask } from "../workers/run-task";
import type { Encoding } from "./tasks";

export interface EncodedLog {
  encoder: Encoder;
  offers: LoggedOffers;
  /** Names these rows, and changes when any is erased. */
  key: string;
  productId: string;
  /** Live quotes from before this are left out: a log with draws of its own is fresher than they are, or holds them. */
  liveSinceMs: number;
}

const CACHE_BYTES = 128 * 1024 * 1024;
const CACHE_MS = 30 * MINUTE_MS;

function cache() {
  const sizeCalculation = ({ offers: { rows } }: EncodedLog) => 1 + rows.contexts.byteLength + 26 * rows.count;
  const options = { maxSize: CACHE_BYTES, sizeCalculation, ttl: CACHE_MS, ttlAutopurge: true };
  return singleton("logged-offers", () => new LRUCache<string, EncodedLog>(options));
}

/** A log's training rows. Every what-if and refit needs them, and a large log takes seconds to read, so they are kept. */
export async function loadLoggedOffers(logId: string, encoding: Encoding): Promise<EncodedLog> {
  const { erasedRows, productId, createdAt } = (await readReadyLog(logId)).log;
  const keyOf = (value: Encoding) => hashOf([logId, erasedRows, value]);
  const known = cache().get(keyOf(encoding));
  if (known) return known;
  const { table, policy } = await loadLog(logId);
  const encoded = await runTask("encodeLog", { table, policy, encoding }, { transfer: tableBuffers(table) });
  const liveSinceMs = encoded.offers.rows.kind.includes(ROW_RANDOM) ? createdAt.getTime() : 0;
  const loaded = { ...encoded, productId, liveSinceMs, key: keyOf(encoded.encoder) };
  cache().set(keyOf(encoding), loaded).set(loaded.key, loaded);
  return loaded;
}
