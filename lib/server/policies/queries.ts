import { DEFAULT_POLICY, type OrganisationPolicy } from "@/lib/policy/organisation-policy";
import { policyChanges } from "@/lib/policy/policy-changes";
import { db, type Transaction } from "../db/client";

export interface PolicyInForce {
  policy: OrganisationPolicy;
  policyVersion: number;
}

export async function readPolicy(client: Transaction = db()): Promise<PolicyInForce> {
  const row = await client.policy.findFirst({ where: { status: "adopted" }, orderBy: { version: "desc" } });
  return { policy: row ? JSON.parse(row.body) : DEFAULT_POLICY, policyVersion: row?.version ?? 1 };
}

/** Versions and proposals, newest first, each with what it changes. */
export async function listPolicies() {
  const rows = await db().policy.findMany({ where: { status: { not: "draft" } }, orderBy: { id: "desc" } });
  const adopted = new Map(rows.map((row) => [row.version, row.body]));
  return rows.map(({ body, ...row }) => {
    const policy: OrganisationPolicy = JSON.parse(body);
    const changes = row.basedOn === null ? [] : policyChanges(JSON.parse(adopted.get(row.basedOn) ?? body), policy);
    return { ...row, policy, changes };
  });
}
export type PolicyRecord = Awaited<ReturnType<typeof listPolicies>>[number];
