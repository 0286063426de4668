import type { z } from "zod";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { readReadyLog } from "../logs/load-log";
import { runTask } from "../workers/run-task";
import { issueCertificate, type issueSchema, type StartedAttempt } from "./issue-certificate";

export const MAX_SAMPLE_MB = 20;

/** Reads a file of recent contexts, so that a bad one is refused at once, and starts an attempt reweighted to it. */
export async function issueReweighted(
  actor: Actor,
  input: z.input<typeof issueSchema>,
  file: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<StartedAttempt> {
  authorize(actor, "certificates.issue");
  const { policy } = await readReadyLog(input.logId);
  if (policy.features.length === 0) throw new Refusal("invalid", "The log has no features to reweight it by");
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file) {
    if ((size += chunk.length) > MAX_SAMPLE_MB * 1e6) {
      throw new Refusal("too-large", `A sample of recent customers may be at most ${MAX_SAMPLE_MB} MB`, "recent");
    }
    chunks.push(chunk);
  }
  return issueCertificate(actor, input, await runTask("readRecentContexts", { bytes: Buffer.concat(chunks), policy }));
}
