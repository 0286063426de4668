import { canonicalJson } from "@/lib/ledger/canonical";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { studySettingsSchema, type StudySettings } from "@/lib/simulate/studies/settings";
import { authorize, type Actor } from "../accounts/actor";
import { db } from "../db/client";
import { enqueueJob } from "../jobs/enqueue-job";

/** A study changes nothing that is governed, so its job's row is its whole record. */
export interface StudyJob {
  settings: StudySettings;
  startedBy: string;
}

/** One fewer than there are job runners, so that a refit or an import never waits behind studies. */
const MOST_UNFINISHED = 2;

/** Returns the study's id. Starting one that is already running gives that one. */
export async function startStudy(actor: Actor, input: unknown): Promise<string> {
  authorize(actor, "studies.run");
  const job: StudyJob = { settings: parseInput(studySettingsSchema, input), startedBy: actor.id };
  const uniqueKey = `study ${canonicalJson(job.settings)}`;
  const others = await db().job.count({
    where: { type: "study", status: { in: ["queued", "running"] }, uniqueKey: { not: uniqueKey } },
  });
  if (others >= MOST_UNFINISHED) {
    throw new Refusal(
      "rate-limited",
      `${MOST_UNFINISHED} studies are already running. Start this one when one has finished`,
    );
  }
  return enqueueJob(db(), "study", job, uniqueKey);
}
