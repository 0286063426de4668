import { randomBytes } from "node:crypto";
import { signHandover } from "@/lib/ledger/handover";
import { noteSigner, type NoteSigner } from "@/lib/ledger/signed-note";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { db } from "../db/client";
import { secretFor } from "../secrets";
import { governed } from "../streams/governance";

export interface Keyring {
  /** Oldest first. */
  keys: (NoteSigner & { createdAt: Date })[];
  current: NoteSigner;
  handovers: string[];
}

/**
 * No private key is stored. Each comes from the installation's secret, which every instance has and the database lacks,
 * and from a nonce made at rotation, which no earlier backup has.
 */
function signerFor(nonce: string): NoteSigner {
  return noteSigner(`floorline/${secretFor("installation-name").slice(0, 16)}`, secretFor(`signing-key:${nonce}`));
}

function newKey(generation: number) {
  const nonce = randomBytes(32).toString("hex");
  return { generation, nonce, publicKey: signerFor(nonce).text, createdAt: nowDate() };
}

/** Makes the first key if there is none. */
export async function readKeyring(): Promise<Keyring> {
  const rows = await db().signingKey.findMany({ orderBy: { generation: "asc" } });
  if (rows.length === 0) {
    await db().signingKey.createMany({ data: newKey(1), skipDuplicates: true });
    return readKeyring();
  }
  const keys = rows.map(({ nonce, createdAt }) => ({ ...signerFor(nonce), createdAt }));
  return { keys, current: keys[keys.length - 1], handovers: rows.flatMap((row) => row.handover ?? []) };
}

/** Returns the new public key. Holders of an older one follow the handover, which every export carries. */
export async function rotateSigningKey(actor: Actor): Promise<string> {
  authorize(actor, "installation.manage");
  await readKeyring();
  return governed(actor, async (transaction, record) => {
    const old = await transaction.signingKey.findFirstOrThrow({ orderBy: { generation: "desc" } });
    const next = newKey(old.generation + 1);
    const handover = signHandover(signerFor(old.nonce), signerFor(next.nonce));
    await transaction.signingKey.create({ data: { ...next, handover } });
    await record("signing-key.rotated", `signing-key:${next.generation}`, { from: old.publicKey, to: next.publicKey });
    return next.publicKey;
  });
}
