import { SYSTEM } from "../accounts/actor";
import { sql } from "../db/client";
import { governed } from "../streams/governance";
import { eraseFromLog } from "./erase-log-rows";
import { writePages, type Packing } from "./pages";

const REJECTIONS_A_STATEMENT = 2_000;

/** Writes the records, and then marks the log ready in one step, so that a half-written log is never read. */
export async function finishLog(logId: string, pack: Packing, progress: (share: number) => void = () => {}) {
  const prepared = await writePages(logId, pack, progress);
  const { rejected, hash, contextDigest, blocker, newestOfferMs } = prepared;
  for (let start = 0; start < rejected.kept.length; start += REJECTIONS_A_STATEMENT) {
    const rows = rejected.kept.slice(start, start + REJECTIONS_A_STATEMENT);
    await sql(
      `INSERT INTO log_rejections (log_id, row, reason, cells)
       SELECT $1, * FROM unnest($2::int[], $3::text[], $4::text[]) ON CONFLICT DO NOTHING`,
      [logId, rows.map(({ row }) => row), rows.map(({ reason }) => reason), rows.map(({ cells }) => cells)],
    );
  }

  await governed(SYSTEM, async (transaction, record) => {
    const where = { id: logId, status: "importing" };
    const log = await transaction.log.findFirst({ where, include: { erasures: true, product: true } });
    if (!log) return;
    const facts = { hash, rows: prepared.rows, rejectedRows: rejected.count };
    const [layout, summary] = [JSON.stringify(prepared.layout), JSON.stringify(prepared.summary)];
    const newestOfferAt = newestOfferMs === null ? null : new Date(newestOfferMs);
    const data = { ...facts, status: "ready", newestOfferAt, contextDigest, blocker, layout, summary };
    const ready = await transaction.log.update({ where: { id: logId }, data });
    for (const { customerId } of log.erasures) await eraseFromLog(transaction, ready, customerId);
    await transaction.logErasure.deleteMany({ where: { logId } });
    // After a blocked import the file is kept for a while, so that its policy can be corrected without a new upload.
    if (blocker === null || log.erasures.length > 0) await transaction.upload.deleteMany({ where: { logId } });
    await record("log.imported", `log:${logId}`, { productKey: log.product.key, ...facts, blocked: blocker !== null });
  });
}

/** Keeps the reason and nothing of the records. */
export async function failLog(logId: string, failure: string): Promise<void> {
  await governed(SYSTEM, async (transaction, record) => {
    const where = { logId };
    const data = { status: "failed", failure };
    if ((await transaction.log.updateMany({ where: { id: logId, status: "importing" }, data })).count === 0) return;
    await transaction.logPage.deleteMany({ where });
    await transaction.logRejection.deleteMany({ where });
    if ((await transaction.logErasure.deleteMany({ where })).count > 0) await transaction.upload.deleteMany({ where });
    await record("log.failed", `log:${logId}`);
  });
}
