import { z } from "zod";
import { Refusal } from "@/lib/refusal";
import { db } from "../db/client";

export const jobViewSchema = z.object({
  id: z.string(),
  type: z.string(),
  status: z.enum(["queued", "running", "done", "failed"]),
  progress: z.number(),
  note: z.string(),
  error: z.string().nullable(),
});
export type JobView = z.infer<typeof jobViewSchema>;

export async function readJob(id: string): Promise<JobView> {
  const job = await db().job.findUnique({ where: { id }, omit: { input: true, result: true } });
  if (!job) throw new Refusal("not-found", "There is no such job");
  return jobViewSchema.parse(job);
}
