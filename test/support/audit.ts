import { createHash, randomUUID } from "node:crypto";
import { checkpointText, streamOrigin } from "@/lib/ledger/checkpoint";
import { exportLine, sealText } from "@/lib/ledger/export-format";
import { leafHash, rootOfLeaves } from "@/lib/ledger/merkle";
import { signNote } from "@/lib/ledger/signed-note";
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

/** What a dishonest server would make of edited lines: every mark, size, checkpoint and the seal made good. */
export function resign(lines: string[], signer): string {
  const sizes = lines
    .join("\n")
    .split('\n{"stream":')
    .map((part) => part.split('\n{"mark":').length - 1)
    .slice(1);
  let [streamId, leaves, text] = [0, [] as string[], ""];
  for (const line of lines) {
    const { header, stream, checkpoint, event, seal } = JSON.parse(line);
    if (header) text += exportLine("header", { ...header, handovers: [] });
    else if (stream) {
      [streamId, leaves] = [stream.id, []];
      text += exportLine("stream", { ...stream, size: sizes.shift() });
    } else if (event) {
      const body = line.slice(line.indexOf('"event":') + 8, -1);
      leaves.push(leafHash(body));
      text += `{"mark":"${leaves.at(-1)!.slice(0, 8)}","event":${body}}\n`;
    } else if (checkpoint) {
      const head = { origin: streamOrigin(signer.name, streamId), size: leaves.length, root: rootOfLeaves(leaves) };
      text += exportLine("checkpoint", signNote(checkpointText(head), signer));
    } else if (!seal) text += `${line}\n`;
  }
  return text + exportLine("seal", signNote(sealText(createHash("sha256").update(text).digest("hex")), signer));
}
