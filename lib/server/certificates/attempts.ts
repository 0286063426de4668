import { z } from "zod";
import { certifyOptionsSchema } from "@/lib/certify/options";
import { METHODS } from "@/lib/certify/report";
import { Refusal } from "@/lib/refusal";
import { db } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { readPage } from "../paging";
import type { AttemptRequest } from "./issue-certificate";
import { listCertificates } from "./queries";

export const attemptViewSchema = z.object({
  id: z.string(),
  productId: z.string(),
  jobId: z.string(),
  status: z.enum(["pending", "issued", "refused"]),
  refusal: z.string().nullable(),
  log: z.object({ id: z.string(), name: z.string(), hash: z.string(), policyVersion: z.int() }).nullable(),
  options: certifyOptionsSchema,
  reweightTo: z.enum(["live", "file"]).nullable(),
  liveDays: z.number().nullable(),
  requestedBy: z.string(),
  requestedAtMs: z.int(),
  /** The headline of the certificate, once issued. Amounts are per offer, in minor units. */
  result: z
    .object({
      hash: z.string(),
      currency: z.string(),
      method: z.enum(METHODS),
      estimateMinor: z.number(),
      radiusMinor: z.number(),
      lowerBoundMinor: z.number(),
      expiresAtMs: z.int(),
    })
    .nullable(),
});
export type AttemptView = z.infer<typeof attemptViewSchema>;

const PAGE = 50;

export async function readAttempt(id: string): Promise<AttemptView> {
  const [attempt] = await findAttempts({ where: { id } });
  if (!attempt) throw new Refusal("not-found", "There is no such certificate");
  return attempt;
}

/** Newest first. A hash adds the attempts on every copy of a log's records, under any name or product. */
export async function listAttempts({ productId, logHash }: { productId: string; logHash?: string }, after?: string) {
  const where = { OR: [{ productId }, ...(logHash ? [{ logHash }] : [])] };
  const from = after ? { cursor: { id: after }, skip: 1 } : {};
  const { rows, next } = await readPage(PAGE, (take) => findAttempts({ where, take, ...from }));
  const total = await db().certificateAttempt.count({ where });
  return { attempts: rows, total, next };
}

async function findAttempts(
  query: Pick<Prisma.CertificateAttemptFindManyArgs, "where" | "take" | "cursor" | "skip">,
): Promise<AttemptView[]> {
  const orderBy = [{ createdAt: "desc" as const }, { jobId: "desc" as const }];
  const rows = await db().certificateAttempt.findMany({ ...query, orderBy, omit: { recent: true } });
  const certificates = await listCertificates({ id: { in: rows.map(({ id }) => id) } });
  const logs = await db().log.findMany({
    where: { id: { in: rows.flatMap(({ logId }) => logId ?? []) } },
    select: { id: true, name: true, hash: true, policy: { select: { version: true } } },
  });
  // A job that crashes too often is given up without ever reaching its attempt.
  const abandoned = await db().job.findMany({
    where: { id: { in: rows.flatMap((row) => (row.status === "pending" ? row.jobId : [])) }, status: "failed" },
    select: { id: true, error: true },
  });
  return rows.map((row) => {
    const certificate = certificates.find(({ id }) => id === row.id);
    const log = logs.find(({ id }) => id === row.logId);
    const job = abandoned.find(({ id }) => id === row.jobId);
    const request: AttemptRequest = JSON.parse(row.request);
    return attemptViewSchema.parse({
      ...row,
      ...request,
      ...(job && { status: "refused", refusal: job.error }),
      log: log ? { ...log, policyVersion: log.policy.version } : null,
      requestedBy: row.createdBy,
      requestedAtMs: row.createdAt.getTime(),
      result: certificate ? { ...certificate.report, ...certificate } : null,
    });
  });
}
