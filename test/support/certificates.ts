import { SYSTEM } from "@/lib/server/accounts/actor";
import { readAttempt } from "@/lib/server/certificates/attempts";
import { issueCertificate } from "@/lib/server/certificates/issue-certificate";
import { readCertificate } from "@/lib/server/certificates/queries";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { productWithLog } from "./products";

/** Runs an attempt to its end, and throws its refusal if it has one. */
export async function finishAttempt({ id }: { id: string }) {
  await drainJobs();
  const { refusal } = await readAttempt(id);
  if (refusal) throw new Error(refusal);
  return readCertificate(id);
}

export async function certifyLog(logId: string, options = {}, actor = SYSTEM) {
  return finishAttempt(await issueCertificate(actor, { logId, ...options }));
}

/** `productWithLog`, with a certificate for that log. */
export async function certifiedProduct(options: Parameters<typeof productWithLog>[0] = {}) {
  const made = await productWithLog(options);
  return { ...made, certificate: await certifyLog(made.logId, {}, options.actor) };
}
