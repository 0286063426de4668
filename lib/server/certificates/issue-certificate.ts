import { randomUUID } from "node:crypto";
import { serialize } from "node:v8";
import { z } from "zod";
import { certifyOptionsSchema, type CertifyOptions } from "@/lib/certify/options";
import { gammaFor } from "@/lib/certify/plan";
import type { Contexts } from "@/lib/certify/reweigh";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { readDeployment } from "../deployments/queries";
import { enqueueJob } from "../jobs/enqueue-job";
import { readReadyLog } from "../logs/load-log";
import { readProduct, readProductById, type ProductView } from "../products/queries";
import { governed } from "../streams/governance";

export const issueSchema = z.strictObject({
  logId: z.string(),
  ...certifyOptionsSchema.shape,
  /** Reweights the log to the contexts of the deployment's latest quotes. */
  reweightToLive: z.boolean().default(false),
});

export const issueLiveSchema = z.strictObject({
  productKey: z.string(),
  /** How far back to take quotes. */
  days: z.number().gt(0).max(365).default(30),
  delta: certifyOptionsSchema.shape.delta,
});

export interface AttemptRequest {
  options: CertifyOptions;
  reweightTo: "live" | "file" | null;
  /** Set when the log is to be gathered from the deployment. */
  liveDays: number | null;
}

/** The certificate, if one is issued, has this id. */
export interface StartedAttempt {
  id: string;
  jobId: string;
}

/** Starts an attempt on a log. With `uploaded`, the log is reweighted to those contexts. */
export async function issueCertificate(
  actor: Actor,
  input: z.input<typeof issueSchema>,
  uploaded?: Contexts,
): Promise<StartedAttempt> {
  authorize(actor, "certificates.issue");
  const { logId, reweightToLive, ...options } = parseInput(issueSchema, input);
  const { log, policy } = await readReadyLog(logId);
  gammaFor(policy, options.gamma);
  const product = await readProductById(log.productId);
  if (reweightToLive && !uploaded) await requireDeployment(product);
  const reweightTo = uploaded ? "file" : reweightToLive ? "live" : null;
  const columns = { logId, logHash: log.hash, recent: uploaded && new Uint8Array(serialize(uploaded)) };
  return startAttempt(actor, product, { options, reweightTo, liveDays: null }, columns);
}

/** Starts an attempt on the deployment's own settled quotes, which are first stored as a log. */
export async function issueLiveCertificate(actor: Actor, input: z.input<typeof issueLiveSchema>) {
  authorize(actor, "certificates.issue");
  const { productKey, days, delta } = parseInput(issueLiveSchema, input);
  const product = await readProduct(productKey);
  await requireDeployment(product);
  return startAttempt(actor, product, { options: { delta }, reweightTo: null, liveDays: days }, {});
}

export async function requireDeployment(product: ProductView) {
  const deployment = await readDeployment({ productId: product.id });
  if (!deployment) throw new Refusal("conflict", `${product.name} has not been launched, so it has no live quotes`);
  return deployment;
}

/** The attempt is on the record before its result is known, so that a poor one cannot be left out. */
function startAttempt(
  actor: Actor,
  product: ProductView,
  request: AttemptRequest,
  columns: { logId?: string; logHash?: string; recent?: Uint8Array<ArrayBuffer> },
): Promise<StartedAttempt> {
  return governed(actor, async (transaction, record) => {
    const id = randomUUID();
    const jobId = await enqueueJob(transaction, "certificate.issue", { id, actor });
    const made = { id, jobId, productId: product.id, createdBy: actor.id, createdAt: nowDate() };
    await transaction.certificateAttempt.create({ data: { ...made, ...columns, request: JSON.stringify(request) } });
    const { logId = null, logHash = null } = columns;
    await record("certificate.requested", `certificate:${id}`, { productKey: product.key, logId, logHash, ...request });
    return { id, jobId };
  });
}
