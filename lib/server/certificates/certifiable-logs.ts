import { db } from "../db/client";
import { policyView } from "../products/queries";

export type CertifiableLog = Awaited<ReturnType<typeof listCertifiableLogs>>[number];

/** A product's newest imported logs, with what decides the options that suit each. */
export async function listCertifiableLogs(productId: string) {
  const logs = await db().log.findMany({
    where: { productId, status: "ready" },
    select: { id: true, name: true, hash: true, rows: true, blocker: true, policy: true },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: 100,
  });
  const where = { logHash: { in: logs.flatMap(({ hash }) => hash ?? []) } };
  const counts = await db().certificateAttempt.groupBy({ by: "logHash", where, _count: true });
  return logs.map(({ policy: row, hash, ...log }) => {
    const { version, policy } = policyView(row);
    return {
      ...log,
      policyVersion: version,
      randomization: policy.randomization.kind,
      features: policy.features.map(({ name }) => name),
      attempts: counts.find(({ logHash }) => logHash === hash)?._count ?? 0,
    };
  });
}
