import { Refusal } from "@/lib/refusal";
import type { StudyResult } from "@/lib/simulate/studies/study";
import { db } from "../db/client";
import { readPage } from "../paging";
import type { StudyJob } from "./start-study";

const PAGE = 20;

function studyView(job: {
  id: string;
  input: string;
  result: string | null;
  status: string;
  error: string | null;
  createdAt: Date;
}) {
  const { id, status, error, createdAt } = job;
  const result: StudyResult | null = job.result === null ? null : JSON.parse(job.result);
  return { id, status, error, createdAt, result, ...(JSON.parse(job.input) as StudyJob) };
}
export type StudyView = ReturnType<typeof studyView>;

/** Newest first. `next` is the `after` of the following page. */
export async function listStudies(after?: string): Promise<{ studies: StudyView[]; next: string | null }> {
  const { rows, next } = await readPage(PAGE, (take) =>
    db().job.findMany({
      where: { type: "study", id: after ? { lt: after } : undefined },
      orderBy: { id: "desc" },
      take,
    }),
  );
  return { studies: rows.map(studyView), next };
}

export async function readStudy(id: string): Promise<StudyView> {
  const job = await db().job.findUnique({ where: { id, type: "study" } });
  if (!job) throw new Refusal("not-found", "There is no such study");
  return studyView(job);
}
