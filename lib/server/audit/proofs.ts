import { z } from "zod";
import { consistencySpans, inclusionSpans } from "@/lib/ledger/proofs";
import { Refusal } from "@/lib/refusal";
import { db } from "../db/client";
import { signWhatIsSound } from "./sign-checkpoints";
import { readSpanRoots } from "./stored-tree";

const hashes = z.array(z.string()).describe("SHA-256 hashes in hex, from the leaves towards the root");
const checkpoint = z.string().describe("A signed C2SP checkpoint");

export const inclusionSchema = z.object({
  event: z.string().describe("The event's exact text, which is the leaf"),
  proof: hashes,
  checkpoint,
});
export const consistencySchema = z.object({ proof: hashes, checkpoint });

/** Proves an event against the stream's latest checkpoint. */
export async function proveInclusion(streamId: number, seq: number): Promise<z.infer<typeof inclusionSchema>> {
  const event = await db().event.findUnique({ where: { streamId_seq: { streamId, seq } } });
  if (!event) throw new Refusal("not-found", "There is no such event");
  const { size, note } = await checkpointOfAtLeast(streamId, seq + 1);
  return { event: event.body, proof: await readSpanRoots(streamId, inclusionSpans(seq, size)), checkpoint: note };
}

/** Proves that the latest checkpoint only adds to the first `oldSize` events. */
export async function proveConsistency(streamId: number, oldSize: number): Promise<z.infer<typeof consistencySchema>> {
  const { size, note } = await checkpointOfAtLeast(streamId, oldSize);
  return { proof: await readSpanRoots(streamId, consistencySpans(oldSize, size)), checkpoint: note };
}

async function checkpointOfAtLeast(streamId: number, size: number): Promise<{ size: number; note: string }> {
  const find = () =>
    db().checkpoint.findFirst({
      where: { streamId, size: { gte: size } },
      orderBy: { size: "desc" },
      omit: { marks: true },
    });
  const latest = (await find()) ?? (await signWhatIsSound().then(find));
  if (!latest) throw new Refusal("conflict", `No checkpoint of stream ${streamId} covers ${size} events`);
  return { size: Number(latest.size), note: latest.note };
}
