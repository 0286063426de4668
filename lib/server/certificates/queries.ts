import type { Diagnostics } from "@/lib/certify/diagnose";
import type { CertificateDocument } from "@/lib/certify/document";
import type { Reproduced } from "@/lib/certify/reproduce";
import { Refusal } from "@/lib/refusal";
import { db, type Transaction } from "../db/client";
import type { Certificate } from "../db/generated/client";

export interface CertificateView extends CertificateDocument {
  id: string;
  productId: string;
  logId: string;
  hash: string;
  issuedBy: string;
  issuedAtMs: number;
}

const BULKY = { diagnostics: true, scores: true } as const;

function certificateView({
  body,
  createdBy,
  createdAt,
  ...row
}: Omit<Certificate, keyof typeof BULKY>): CertificateView {
  return { ...row, ...JSON.parse(body), issuedBy: createdBy, issuedAtMs: createdAt.getTime() };
}

/** Inside a transaction, pass it. */
export async function readCertificate(id: string, client: Transaction = db()): Promise<CertificateView> {
  const row = await client.certificate.findUnique({ where: { id }, omit: BULKY });
  if (!row) throw new Refusal("not-found", "There is no such certificate");
  return certificateView(row);
}

/** Newest first. */
export async function listCertificates(
  where: { productId: string } | { id: { in: string[] } },
  take = 100,
): Promise<CertificateView[]> {
  const rows = await db().certificate.findMany({ where, omit: BULKY, orderBy: { createdAt: "desc" }, take });
  return rows.map(certificateView);
}

export async function readDiagnostics(id: string): Promise<Diagnostics> {
  const { diagnostics } = await db().certificate.findUniqueOrThrow({ where: { id }, select: { diagnostics: true } });
  return JSON.parse(diagnostics);
}

export interface ReproductionView {
  jobId: string;
  requestedBy: string;
  requestedAtMs: number;
  /** Both are null while it runs. */
  result: Reproduced | null;
  failure: string | null;
}

export async function readLatestReproduction(certificateId: string): Promise<ReproductionView | null> {
  const row = await db().reproduction.findFirst({ where: { certificateId }, orderBy: { id: "desc" } });
  if (!row) return null;
  const job = row.result === null ? await db().job.findUnique({ where: { id: row.jobId } }) : null;
  return {
    jobId: row.jobId,
    requestedBy: row.createdBy,
    requestedAtMs: row.createdAt.getTime(),
    result: JSON.parse(row.result ?? "null"),
    failure: job?.error ?? null,
  };
}
