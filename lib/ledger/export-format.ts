import { z } from "zod";
import type { Hash } from "./merkle";

/** docs/export-format.md is the specification. */
export const EXPORT_FORMAT = { format: "floorline-export", version: 1 } as const;

const count = z.int().min(0);
const hex = z.string().regex(/^[0-9a-f]{64}$/);

export const headerSchema = z.strictObject({
  format: z.literal(EXPORT_FORMAT.format),
  version: z.literal(EXPORT_FORMAT.version),
  createdAtMs: z.int(),
  /** The key of the one product covered, or null for all. */
  product: z.string().nullable(),
  handovers: z.array(z.string()),
});
export type ExportHeader = z.infer<typeof headerSchema>;

/** Opens a stream. Its keys come first so that one pass is enough, and each is checked against a hash in the events. */
export const openingSchema = z.strictObject({
  id: count,
  size: count,
  assignmentKey: hex.nullable(),
  /** The last revealed key of each revision. */
  drawKeys: z.array(z.strictObject({ revisionHash: hex, period: count.max(10_000), key: hex })),
});
export type StreamOpening = z.infer<typeof openingSchema>;

/** An `erased` event recorded while the export was being written, which accounts for subjects it could not read. */
export const laterErasureSchema = z.strictObject({ event: z.string(), proof: z.array(hex), checkpoint: z.string() });
export type LaterErasure = z.infer<typeof laterErasureSchema>;

/** The lines that wrap one JSON value, other than events and subjects. */
export interface Lines {
  header: ExportHeader;
  stream: StreamOpening;
  checkpoint: string;
  laterErasure: LaterErasure;
  seal: string;
}

export function exportLine<Kind extends keyof Lines>(kind: Kind, value: Lines[Kind]): string {
  return `${JSON.stringify({ [kind]: value })}\n`;
}

/** A mark is the start of a leaf's hash as it was when signed. It proves nothing, but names the event that changed. */
export const MARK_BYTES = 4;

// Events and subjects are spliced in as stored, at fixed offsets, so their bytes are never serialised twice.
export const MARK_PREFIX = '{"mark":"';
export const EVENT_INFIX = '","event":';
export const SUBJECT_PREFIX = '{"subject":';

/** `digest` is the SHA-256 of every line before the seal. */
export function sealText(digest: Hash): string {
  return `floorline export seal\n${digest}\n`;
}
