import { nowDate } from "../clock";
import type { Transaction } from "../db/client";

/** Adds a job with the change that needs it, and returns its id. With a key, an unfinished twin is returned instead. */
export async function enqueueJob(
  transaction: Transaction,
  type: string,
  input: unknown,
  uniqueKey?: string,
): Promise<string> {
  const data = { type, input: JSON.stringify(input), uniqueKey, createdAt: nowDate() };
  const select = { id: true };
  if (uniqueKey === undefined) return (await transaction.job.create({ data, select })).id;
  return (await transaction.job.upsert({ where: { uniqueKey }, create: data, update: { uniqueKey }, select })).id;
}
