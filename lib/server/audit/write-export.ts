import { createHash } from "node:crypto";
import type { EventOf } from "@/lib/engine/events";
import { EXPORT_FORMAT, exportLine, sealText, type StreamOpening } from "@/lib/ledger/export-format";
import { GOVERNANCE_STREAM_ID } from "@/lib/ledger/governance-event";
import { parseNote, signNote, type NoteSigner } from "@/lib/ledger/signed-note";
import { ORDERS } from "@/lib/verify/mandates";
import { authorize, type Actor } from "../accounts/actor";
import { now } from "../clock";
import { sql } from "../db/client";
import { assignmentKey } from "../deployments/keys";
import { governed } from "../streams/governance";
import { findDeployment, readStreamHeads, type StreamHead } from "./streams";
import { exportPages } from "./export-pages";
import { proveInclusion } from "./proofs";
import { signWhatIsSound } from "./sign-checkpoints";
import { readKeyring } from "./signing-keys";

/** The export of one product's deployment, or of all, always with governance. It holds customers' data, so it is an event. */
export async function writeExport(
  actor: Actor,
  { product }: { product?: string } = {},
): Promise<AsyncGenerator<string>> {
  authorize(actor, "audit.read");
  if (product !== undefined) await findDeployment(product);
  await governed(actor, (_, record) => record("trail.exported", product ? `product:${product}` : "trail:all"));
  return exportText(product ?? null);
}

/** Yields whole lines. */
export async function* exportText(product: string | null): AsyncGenerator<string> {
  const heads = await signedHeads();
  const { current, handovers } = await readKeyring();
  async function* body() {
    yield exportLine("header", { ...EXPORT_FORMAT, createdAtMs: now(), product, handovers });
    for (const { streamId, productKey, signedSize } of heads) {
      if (product !== null && productKey !== product && streamId !== GOVERNANCE_STREAM_ID) continue;
      yield exportLine("stream", await openingOf(streamId, signedSize));
      yield* exportPages(streamId, signedSize);
      yield* laterErasures(streamId, signedSize, current);
    }
  }
  const digest = createHash("sha256");
  for await (const text of body()) {
    digest.update(text);
    yield text;
  }
  yield exportLine("seal", signNote(sealText(digest.digest("hex")), current));
}

/** Each of these changes is an event in two streams, and the verifier wants both halves or neither. */
const PAIRED_TYPES = [...[...ORDERS].flat(), "freeze.created", "restricted"];

async function signedHeads(): Promise<StreamHead[]> {
  for (let attempt = 1; ; attempt++) {
    await signWhatIsSound();
    const heads = await readStreamHeads();
    const unsignedHalves = await sql(
      `SELECT FROM unnest($1::int[], $2::bigint[]) AS head(id, size)
       JOIN events ON stream_id = id AND type = ANY ($3) AND seq >= size LIMIT 1`,
      [heads.map((head) => head.streamId), heads.map((head) => head.signedSize), PAIRED_TYPES],
    );
    if (unsignedHalves.length === 0 || attempt === 5) return heads;
  }
}

async function openingOf(id: number, size: number): Promise<StreamOpening> {
  const rows = await sql<{ body: string }>(
    "SELECT body FROM events WHERE stream_id = $1 AND type = 'revealed' AND seq < $2 ORDER BY seq",
    [id, size],
  );
  const lastKeys = new Map<string, StreamOpening["drawKeys"][number]>();
  for (const { body } of rows) {
    const { revisionHash, period, key }: EventOf<"revealed"> = JSON.parse(body);
    lastKeys.set(revisionHash, { revisionHash, period, key });
  }
  return {
    id,
    size,
    assignmentKey: id === GOVERNANCE_STREAM_ID ? null : assignmentKey(id),
    drawKeys: [...lastKeys.values()],
  };
}

async function* laterErasures(streamId: number, size: number, signer: NoteSigner): AsyncGenerator<string> {
  const erasures = await sql<{ seq: number }>(
    "SELECT seq FROM events WHERE stream_id = $1 AND type = 'erased' AND seq >= $2 ORDER BY seq",
    [streamId, size],
  );
  for (const { seq } of erasures) {
    const { event, proof, checkpoint } = await proveInclusion(streamId, seq);
    // The key may have rotated since the header, whose handovers are all that the verifier has.
    yield exportLine("laterErasure", { event, proof, checkpoint: signNote(parseNote(checkpoint).text, signer) });
  }
}
