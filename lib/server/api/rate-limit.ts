import { Refusal } from "@/lib/refusal";
import type { Actor } from "../accounts/actor";
import { config } from "../config";

let currentSecond = 0;
const spent = new Map<string, number>();

/** Counts requests by caller within the current second. It is synchronous because every quote passes through it. */
export function spendRate(actor: Actor, requests: number): void {
  const second = Math.floor(performance.now() / 1_000);
  if (second !== currentSecond) {
    currentSecond = second;
    spent.clear();
  }
  const total = (spent.get(actor.id) ?? 0) + requests;
  const { rateLimit } = config();
  if (total > rateLimit) throw new Refusal("rate-limited", `The limit is ${rateLimit} requests a second for each key`);
  spent.set(actor.id, total);
}
