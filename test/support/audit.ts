import { randomUUID } from "node:crypto";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { readKeyring } from "@/lib/server/audit/signing-keys";
import { writeExport } from "@/lib/server/audit/write-export";
import { db } from "@/lib/server/db/client";
import { readDeployment } from "@/lib/server/deployments/queries";
import { governed } from "@/lib/server/streams/governance";
import { verifyExport } from "@/lib/verify/verify-export";
import { bareDeployment } from "./bare-deployment";

/** A bare deployment with the governance events of an approval, so that its exports verify. */
export async function approvedDeployment(...parameters: Parameters<typeof bareDeployment>) {
  const deployment = await bareDeployment(...parameters);
  const { key: productKey, streamId } = deployment;
  const { revisionHash, seq } = (await readDeployment({ streamId }))!.started;
  const launchId = randomUUID();
  const record = (id, role, type, data = {}) =>
    governed({ kind: "user", id, name: id, roles: [role] }, (_, add) =>
      add(type, `launch:${launchId}`, { launchId, productKey, revisionHash, ...data }),
    );
  await record("manager", "manager", "launch.requested", { person: "manager", kind: "request" });
  await record("approver", "approver", "launch.approved");
  await record("manager", "manager", "launch.started", { streamId, seq, quorum: 1 });
  return deployment;
}

export async function collect(chunks: AsyncIterable<string>): Promise<string> {
  let text = "";
  for await (const chunk of chunks) text += chunk;
  return text;
}

export async function publicKey(): Promise<string> {
  return (await readKeyring()).current.text;
}

/** Exports the open installation and verifies it as an auditor would. */
export async function verifyInstallation({
  product,
  since,
  key,
}: { product?: string; since?: string[]; key?: string } = {}) {
  return verifyExport(await writeExport(SYSTEM, { product }), { key: key ?? (await publicKey()), since });
}

/** Runs a statement as a database administrator could, with the triggers off. */
export function tamper(statement: string, ...values: unknown[]) {
  return db().$transaction(async (transaction) => {
    await transaction.$executeRawUnsafe("SET LOCAL session_replication_role = replica");
    await transaction.$executeRawUnsafe(statement, ...values);
  });
}
