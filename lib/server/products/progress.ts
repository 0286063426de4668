import type { Baseline } from "@/lib/engine/baseline";
import { canonicalJson } from "@/lib/ledger/canonical";
import { policyBaseline } from "@/lib/logs/logging-policy";
import { listCertificates } from "../certificates/queries";
import { now, nowDate } from "../clock";
import { db } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { readDeployment } from "../deployments/queries";
import { listLoggingPolicies, type ProductView } from "./queries";

const RECENT_CERTIFICATES = 10;

/** How far a product is along the way from its first log to its first quote. */
export async function readProgress({ id: productId, baseline }: ProductView) {
  const isCurrent = (other: Baseline) => canonicalJson(other) === canonicalJson(baseline);
  const policies = (await listLoggingPolicies(productId)).filter(({ policy }) => isCurrent(policyBaseline(policy)));
  const latestLog = (where: Prisma.LogWhereInput) =>
    db().log.findFirst({
      where: { productId, ...where },
      orderBy: { id: "desc" },
      select: { id: true, name: true, status: true, rows: true },
    });
  const [lastLog, usableLog, certificates, lastAttempt, launch, deployment] = await Promise.all([
    latestLog({}),
    latestLog({ status: "ready", blocker: null, policyId: { in: policies.map(({ id }) => id) } }),
    listCertificates({ productId }, RECENT_CERTIFICATES),
    db().certificateAttempt.findFirst({
      where: { productId },
      orderBy: { id: "desc" },
      select: { id: true, logId: true, status: true },
    }),
    db().launch.findFirst({
      where: { productId, status: "open", expiresAt: { gt: nowDate() } },
      orderBy: { id: "desc" },
      select: { id: true },
    }),
    readDeployment({ productId }),
  ]);
  const certificate = certificates.find(({ report, expiresAtMs }) => expiresAtMs > now() && isCurrent(report.baseline));
  return {
    lastLog,
    usableLog,
    certificate: certificate ?? null,
    /** Whether it has had certificates, though they may have expired or be for another baseline. */
    wasCertified: certificates.length > 0,
    lastAttempt,
    /** The newest launch that has neither started nor ended. */
    launchId: launch?.id ?? null,
    stage: deployment?.stage ?? null,
    quotes: deployment?.counters.quotes ?? 0,
  };
}
export type ProductProgress = Awaited<ReturnType<typeof readProgress>>;
