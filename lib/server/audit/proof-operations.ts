import { z } from "zod";
import { Refusal } from "@/lib/refusal";
import { defineOperation, type Download } from "../api/operation";
import { requestTrailCheck } from "./check-trail";
import { consistencySchema, inclusionSchema, proveConsistency, proveInclusion } from "./proofs";
import { readKeyring } from "./signing-keys";
import { readStreamHeads } from "./streams";

const read = { tag: "Audit", method: "GET", permission: "view" } as const;
const stream = z.coerce.number().pipe(z.int32().min(0)).describe("0 is governance. A quote's id is q_<stream>_<seq>");
const count = z.coerce.number().pipe(
  z
    .int()
    .min(0)
    .max(2 ** 50),
);
const textFile = (filename: string, body: string): Download => ({
  contentType: "text/plain; charset=utf-8",
  filename,
  body,
});

export const proofOperations = [
  defineOperation({
    ...read,
    id: "readPublicKey",
    summary: "Download the public key that signs checkpoints",
    path: "/api/v1/audit/public-key",
    response: "text/plain",
    handle: async () => textFile("public-key.txt", `${(await readKeyring()).current.text}\n`),
  }),
  defineOperation({
    ...read,
    id: "listKeyHandovers",
    summary: "List the notes by which each signing key handed over to the next",
    path: "/api/v1/audit/key-handovers",
    response: z.object({ handovers: z.array(z.string()).describe("Oldest first, each signed by both keys") }),
    handle: async () => ({ handovers: (await readKeyring()).handovers }),
  }),
  defineOperation({
    ...read,
    id: "readCheckpoints",
    summary: "Download the latest checkpoints",
    description:
      "One signed note for each stream. Poll this and keep the answers elsewhere, for `floorline verify --since`.",
    path: "/api/v1/audit/checkpoints",
    query: z.object({ stream: stream.optional() }),
    response: "text/plain",
    async handle({ query }) {
      const heads = (await readStreamHeads()).filter(({ streamId }) => streamId === (query.stream ?? streamId));
      const notes = heads.flatMap(({ note }) => note ?? []);
      if (notes.length === 0) throw new Refusal("not-found", "No checkpoint has been signed yet");
      return textFile("checkpoints.txt", notes.join(""));
    },
  }),
  defineOperation({
    ...read,
    id: "proveInclusion",
    summary: "Prove that an event is in the latest checkpoint",
    path: "/api/v1/audit/streams/{stream}/inclusion",
    params: z.object({ stream }),
    query: z.object({ seq: count }),
    response: inclusionSchema,
    handle: ({ params, query }) => proveInclusion(params.stream, query.seq),
  }),
  defineOperation({
    ...read,
    id: "proveConsistency",
    summary: "Prove that the latest checkpoint extends an older one",
    path: "/api/v1/audit/streams/{stream}/consistency",
    params: z.object({ stream }),
    query: z.object({
      size: count.refine((size) => size > 0, "Must be at least 1").describe("The older checkpoint's size"),
    }),
    response: consistencySchema,
    handle: ({ params, query }) => proveConsistency(params.stream, query.size),
  }),
  defineOperation({
    id: "checkTrail",
    tag: "Audit",
    summary: "Verify the whole trail on the server",
    description: "The result is a `trail.checked` governance event, and a failure raises an alert.",
    method: "POST",
    path: "/api/v1/audit/checks",
    permission: "audit.read",
    status: 202,
    response: z.object({ jobId: z.string() }),
    handle: async ({ actor }) => ({ jobId: await requestTrailCheck(actor) }),
  }),
];
