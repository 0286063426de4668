import { NO_CUSTOMER } from "@/lib/logs/customer-key";
import { blankRow, bytesOf, packPage, PAGE_ROWS } from "@/lib/logs/log-pages";
import { recordAt, type PropensityRecord } from "@/lib/logs/propensity-record";
import { db, sqlIn, type Transaction } from "../db/client";
import { findRejectionsMentioning, mentionTest } from "./find-rejected-rows";
import { findCustomerLogIds, findCustomerPages, readPage, type PagedLog } from "./pages";

const ERASED_FAILURE = "The reason quoted a customer whose data has been erased";
const ERASED_REJECTION = { cells: null, reason: "Erased" };

/** Every propensity record that logs hold of a customer. */
export async function findCustomerRows(customerId: string) {
  const where = { id: { in: await findCustomerLogIds(customerId) }, status: "ready" };
  const logs = await db().log.findMany({ where, include: { product: true } });
  const found: ({ logId: string; logName: string; productKey: string; currency: string } & PropensityRecord)[] = [];
  for (const log of logs) {
    const source = { logId: log.id, logName: log.name, productKey: log.product.key, currency: log.product.currency };
    for (const { page, rows } of await findCustomerPages(log.id, customerId)) {
      const table = await readPage(log, page);
      for (const row of rows) found.push({ ...source, ...recordAt(table, row, page * PAGE_ROWS) });
    }
  }
  return found;
}

/**
 * Erases a customer from every log, and returns how many records that touched. Call it inside `governed`.
 * Files that wait in the wizard cannot be searched, so all of them go. A running import erases the customer as it ends.
 */
export async function eraseLogRows(transaction: Transaction, customerId: string): Promise<number> {
  const importing = await transaction.log.findMany({ where: { status: "importing" }, select: { id: true } });
  const logIds = importing.map((log) => log.id);
  await transaction.logErasure.createMany({
    data: logIds.map((logId) => ({ logId, customerId })),
    skipDuplicates: true,
  });
  await transaction.upload.deleteMany({ where: { OR: [{ logId: null }, { logId: { notIn: logIds } }] } });

  // A file with no header is refused by quoting its first row in place of the column names.
  const mentions = mentionTest(customerId);
  const failures = await transaction.log.findMany({
    where: { status: "failed" },
    select: { id: true, jobId: true, failure: true },
  });
  for (const { id, jobId } of failures.filter(
    ({ failure }) => failure && mentions({ cells: [failure, ...failure.split('"')] }),
  )) {
    await transaction.log.update({ where: { id }, data: { failure: ERASED_FAILURE } });
    if (jobId) await transaction.job.updateMany({ where: { id: jobId }, data: { error: ERASED_FAILURE } });
  }

  let erased = 0;
  for (const log of await transaction.log.findMany({ where: { status: "ready" } })) {
    erased += await eraseFromLog(transaction, log, customerId);
  }
  return erased;
}

export async function eraseFromLog(transaction: Transaction, log: PagedLog, customerId: string): Promise<number> {
  const sql = sqlIn(transaction);
  let erased = 0;
  for (const { page, customers, rows } of await findCustomerPages(log.id, customerId, sql)) {
    const table = await readPage(log, page, sql);
    for (const row of rows) {
      blankRow(table, row);
      customers[row] = NO_CUSTOMER;
    }
    const { contexts, levels } = await packPage(table);
    await sql("UPDATE log_pages SET contexts = $3, levels = $4, customers = $5 WHERE log_id = $1 AND page = $2", [
      log.id,
      page,
      contexts,
      levels,
      bytesOf(customers),
    ]);
    erased += rows.length;
  }
  if (erased > 0) await transaction.log.update({ where: { id: log.id }, data: { erasedRows: { increment: erased } } });
  await eraseRejections(transaction, log.id, customerId);
  return erased;
}

/** A row that also mentions a held customer is kept. */
async function eraseRejections(transaction: Transaction, logId: string, customerId: string): Promise<void> {
  const found = await findRejectionsMentioning(customerId, logId, transaction);
  if (found.length === 0) return;
  const held = (await transaction.legalHold.findMany()).map((hold) => mentionTest(hold.customerId ?? ""));
  const rows = found.filter((rejected) => !held.some((mentions) => mentions(rejected))).map(({ row }) => row);
  await sqlIn(transaction)(
    "UPDATE log_rejections SET cells = NULL, reason = $3 WHERE log_id = $1 AND row = ANY($2::int[])",
    [logId, rows, ERASED_REJECTION.reason],
  );
}

/** For retention: erases every customer of one log, and returns how many records still had their data. */
export async function eraseLogData(transaction: Transaction, logId: string): Promise<number> {
  const log = await transaction.log.findFirst({ where: { id: logId, status: "ready" } });
  if (!log) return 0;
  await transaction.logPage.updateMany({ where: { logId }, data: { contexts: null, levels: null, customers: null } });
  await transaction.logRejection.updateMany({ where: { logId }, data: ERASED_REJECTION });
  await transaction.upload.deleteMany({ where: { logId } });
  await transaction.log.update({ where: { id: logId }, data: { erasedRows: log.rows } });
  return log.rows - log.erasedRows;
}
