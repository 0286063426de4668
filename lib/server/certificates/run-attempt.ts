import { deserialize } from "node:v8";
import type { Contexts } from "@/lib/certify/reweigh";
import { canonicalJson, sha256Hex } from "@/lib/ledger/canonical";
import { tableBuffers } from "@/lib/logs/log-table";
import { isRefusal, Refusal } from "@/lib/refusal";
import type { Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { db, type Transaction } from "../db/client";
import type { CertificateAttempt, Log } from "../db/generated/client";
import type { JobContext } from "../jobs/definitions";
import { loadLog } from "../logs/load-log";
import { readProductById, type ProductView } from "../products/queries";
import { governed } from "../streams/governance";
import { runTask } from "../workers/run-task";
import type { AttemptRequest } from "./issue-certificate";
import { readLiveContexts, storeLiveLog } from "./live-log";

/** Ends an attempt with a certificate or with the reason for refusing one. It acts as whoever asked. */
export async function runAttempt({ id, actor }: { id: string; actor: Actor }, job: JobContext): Promise<void> {
  const attempt = await db().certificateAttempt.findUniqueOrThrow({ where: { id } });
  if (attempt.status !== "pending") return;
  const product = await readProductById(attempt.productId);
  try {
    const { logId, document, diagnostics, scores } = await compute(attempt, product, actor, job);
    const body = canonicalJson(document);
    const hash = sha256Hex(body);
    await governed(actor, async (transaction, record) => {
      if (!(await endAttempt(transaction, id, null))) return;
      const made = { id, productId: product.id, logId, createdBy: actor.id, createdAt: nowDate() };
      await transaction.certificate.create({
        data: { ...made, hash, body, scores, diagnostics: JSON.stringify(diagnostics) },
      });
      const { productKey, logHash, expiresAtMs, report } = document;
      const { method, delta, lowerBoundMinor, radiusMinor } = report;
      const facts = { productKey, logId, logHash, hash, method, delta, lowerBoundMinor, radiusMinor, expiresAtMs };
      await record("certificate.issued", `certificate:${id}`, facts);
    });
  } catch (error) {
    if (!isRefusal(error)) throw error;
    await governed(actor, async (transaction, record) => {
      if (!(await endAttempt(transaction, id, error.message))) return;
      // The reason may name a level of a feature, and events hold no customer's data.
      await record("certificate.refused", `certificate:${id}`, {
        productKey: product.key,
        reasonHash: sha256Hex(error.message),
      });
    });
    throw error;
  }
}

async function compute(attempt: CertificateAttempt, product: ProductView, actor: Actor, job: JobContext) {
  const { options, reweightTo, liveDays }: AttemptRequest = JSON.parse(attempt.request);
  let { logId } = attempt;
  if (logId === null) {
    job.progress(0, "Gathering the live log");
    logId = await storeLiveLog(actor, product, attempt.createdAt.getTime(), liveDays ?? 0);
    const { hash: logHash } = await db().log.findUniqueOrThrow({ where: { id: logId } });
    await db().certificateAttempt.update({ where: { id: attempt.id }, data: { logId, logHash } });
  }
  const { table, policy, log } = await loadLog(logId, (share) => job.progress(0.4 * share, "Reading the log"));
  if (log.blocker !== null) throw new Refusal("invalid", log.blocker);
  if (log.erasedRows === log.rows) throw new Refusal("conflict", "The log's features have been erased");
  let recent: Contexts | undefined;
  if (attempt.recent) recent = deserialize(attempt.recent);
  else if (reweightTo === "live") recent = await readLiveContexts(product, policy.features);

  const subject = { productKey: product.key, logHash: log.hash, policy, options, asOfMs: await logAsOfMs(log) };
  const settings = { progress: job.progress, transfer: tableBuffers(table) };
  return { logId, ...(await runTask("certifyLog", { table, subject, recent }, settings)) };
}

/**
 * The earliest date that any copy of these records carries, so that importing them again refreshes nothing. Records
 * with no times may be any of the product's earlier ones with a row changed, so they date from its first import.
 */
async function logAsOfMs(log: Pick<Log, "productId" | "newestOfferAt"> & { hash: string }): Promise<number> {
  const copies = await db().log.findMany({
    where: { hash: log.hash },
    select: { createdAt: true, newestOfferAt: true },
  });
  const dates = copies.flatMap((copy) => [copy.createdAt, copy.newestOfferAt]);
  if (log.newestOfferAt === null) {
    const where = { productId: log.productId, status: "ready" };
    dates.push((await db().log.aggregate({ where, _min: { createdAt: true } }))._min.createdAt);
  }
  return Math.min(...dates.map((date) => date?.getTime() ?? Infinity));
}

/** False when another run of the job got there first. */
async function endAttempt(transaction: Transaction, id: string, refusal: string | null): Promise<boolean> {
  const data = { status: refusal === null ? "issued" : "refused", refusal, recent: null };
  return (await transaction.certificateAttempt.updateMany({ where: { id, status: "pending" }, data })).count > 0;
}
