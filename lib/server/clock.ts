import { AsyncLocalStorage } from "node:async_hooks";

const simulated = new AsyncLocalStorage<number>();

/** Epoch milliseconds. */
export function now(): number {
  return simulatedNow() ?? Date.now();
}

export function nowDate(): Date {
  return new Date(now());
}

export function simulatedNow(): number | undefined {
  return simulated.getStore();
}

/** Runs `work` as if at another time, which is how the demo makes its history. */
export function atTime<Result>(atMs: number, work: () => Result): Result {
  return simulated.run(atMs, work);
}
