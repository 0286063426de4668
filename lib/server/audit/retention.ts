import { z } from "zod";
import { DAY_MS } from "@/lib/durations";
import { parseInput } from "@/lib/parse-input";
import { authorize, SYSTEM, type Actor } from "../accounts/actor";
import { now } from "../clock";
import { db, sql, sqlIn } from "../db/client";
import { listDeployments, type DeploymentState } from "../deployments/queries";
import { eraseLogData } from "../logs/erase-log-rows";
import { findRejectionsMentioning } from "../logs/find-rejected-rows";
import { findCustomerPages } from "../logs/pages";
import { governed } from "../streams/governance";
import { eraseQuotes } from "./erase-quotes";
import { coversProduct } from "./legal-holds";

const SETTING = "retention";
/** Few enough that the quotes waiting on the stream's lock hardly notice. */
const PAGE_EVENTS = 1_000;

export const LEAST_RETENTION_DAYS = 30;
const days = z.coerce.number().int().min(LEAST_RETENTION_DAYS).max(36_500).optional();
/** How long customers' data is kept. Without a period it stays until someone erases it. */
export const retentionSchema = z.object({ quoteDays: days, logDays: days });
export type Retention = z.infer<typeof retentionSchema>;

export async function readRetention(): Promise<Retention> {
  return JSON.parse((await db().setting.findUnique({ where: { name: SETTING } }))?.value ?? "{}");
}

export async function setRetention(actor: Actor, input: Retention): Promise<void> {
  authorize(actor, "installation.manage");
  const retention = parseInput(retentionSchema, input);
  const value = JSON.stringify(retention);
  await governed(actor, async (transaction, record) => {
    await transaction.setting.upsert({ where: { name: SETTING }, create: { name: SETTING, value }, update: { value } });
    await record("retention.changed", "retention:customers", retention);
  });
}

export async function applyRetention(): Promise<void> {
  const { quoteDays, logDays } = await readRetention();
  if (quoteDays) for (const deployment of await listDeployments()) await expireQuotes(deployment, quoteDays * DAY_MS);
  if (logDays) await expireLogs(logDays * DAY_MS);
}

async function expireQuotes({ streamId, terms, counters }: DeploymentState, keepMs: number): Promise<void> {
  // A customer's quotes must stay linked until their window and their period for lift have ended.
  const cutoffMs = now() - Math.max(keepMs, terms.windowMs + terms.liftPeriodMs);
  const [{ expired }] = await sql<{ expired: number }>("SELECT quote_seq_at($1, $2) AS expired", [streamId, cutoffMs]);
  const end = Math.min(expired, counters.settledThrough + 1);
  // Holds are read under the governance lock for each page, so one placed meanwhile takes effect at once.
  const erasePage = () =>
    governed(SYSTEM, async (transaction) => {
      const holds = await transaction.legalHold.findMany({ where: { customerId: null } });
      const from = Number((await transaction.retentionCursor.findUnique({ where: { streamId } }))?.seq ?? 0);
      if (from >= end || holds.some((hold) => coversProduct(hold, terms.productKey))) return false;
      const seq = Math.min(end, from + PAGE_EVENTS);
      const isFree = "customer_id NOT IN (SELECT customer_id FROM legal_holds WHERE customer_id IS NOT NULL)";
      await eraseQuotes(transaction, { actorId: SYSTEM.id, streamId }, `seq >= $2 AND seq < $3 AND ${isFree}`, [
        from,
        seq,
      ]);
      await transaction.retentionCursor.upsert({ where: { streamId }, create: { streamId, seq }, update: { seq } });
      return true;
    });
  while (await erasePage());
}

/** A log is erased whole, so one held customer keeps all of it. */
async function expireLogs(keepMs: number): Promise<void> {
  const logs = await db().log.findMany({
    where: { status: "ready", createdAt: { lt: new Date(now() - keepMs) }, erasedRows: { lt: db().log.fields.rows } },
    select: { id: true, product: { select: { key: true } } },
  });
  for (const { id, product } of logs) {
    await governed(SYSTEM, async (transaction, record) => {
      for (const hold of await transaction.legalHold.findMany()) {
        if (coversProduct(hold, product.key)) return;
        if (!hold.customerId) continue;
        if ((await findCustomerPages(id, hold.customerId, sqlIn(transaction))).length > 0) return;
        if ((await findRejectionsMentioning(hold.customerId, id, transaction)).length > 0) return;
      }
      await record("log.erased", `log:${id}`, { productKey: product.key, rows: await eraseLogData(transaction, id) });
    });
  }
}
