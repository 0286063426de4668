import { z } from "zod";
import { loggingPolicySchema } from "@/lib/logs/logging-policy";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { db } from "../db/client";
import { enqueueJob } from "../jobs/enqueue-job";
import { adoptPolicy } from "../products/create-logging-policy";
import { readLoggingPolicy, readProduct } from "../products/queries";
import { governed } from "../streams/governance";
import { beginLog } from "./begin-log";
import { readUpload, saveUpload, type Content } from "./uploads";

export const IMPORT_JOB = "import-log";

/** With neither a policy nor a version, the product's only policy is used. */
const policyChoiceSchema = z.object({
  policy: loggingPolicySchema.optional(),
  policyVersion: z.int().min(1).max(1e9).optional(),
  changeBaseline: z.boolean().default(false),
});
type PolicyChoice = z.input<typeof policyChoiceSchema>;

/** Takes a file and queues its import. The log is ready, or has failed, when the job is over. */
export async function importLog(
  actor: Actor,
  input: { productKey: string; name: string; content: Content } & PolicyChoice,
) {
  authorize(actor, "products.write");
  const { policy, policyVersion } = parseInput(policyChoiceSchema, input);
  // A missing policy is better heard of before the file is sent than after.
  if (!policy) await readLoggingPolicy((await readProduct(input.productKey)).id, policyVersion);
  const upload = await saveUpload(actor, input);
  try {
    return await importUpload(actor, { ...input, uploadId: upload.id });
  } catch (error) {
    await db().upload.deleteMany({ where: { id: upload.id } });
    throw error;
  }
}

export async function importUpload(actor: Actor, input: { productKey: string; uploadId: string } & PolicyChoice) {
  authorize(actor, "products.write");
  const { policy, policyVersion, changeBaseline } = parseInput(policyChoiceSchema, input);
  return governed(actor, async (transaction, record) => {
    const product = await readProduct(input.productKey, transaction);
    const upload = await readUpload({ id: input.uploadId, productId: product.id }, transaction);
    if (upload.logId && (await transaction.log.count({ where: { id: upload.logId, status: "importing" } })))
      throw new Refusal("conflict", "This file is already being imported");
    const version = policy
      ? await adoptPolicy(transaction, record, actor, product, policy, changeBaseline)
      : await readLoggingPolicy(product.id, policyVersion, transaction);

    const { id } = await beginLog(transaction, record, actor, product, version, upload.name);
    const jobId = await enqueueJob(transaction, IMPORT_JOB, { logId: id });
    await transaction.log.update({ where: { id }, data: { jobId } });
    await transaction.upload.update({ where: { id: upload.id }, data: { logId: id } });
    return { id, jobId };
  });
}
