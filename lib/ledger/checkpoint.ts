import { Refusal } from "@/lib/refusal";
import type { TreeHead } from "./proofs";
import { isSignedBy, parseNote, strictBase64, type NoteKey } from "./signed-note";

/** The text of a c2sp.org/tlog-checkpoint note. */
export interface Checkpoint extends TreeHead {
  origin: string;
}

/** Each stream is a log of its own, named after the installation's keys. */
export function streamOrigin(keyName: string, streamId: number): string {
  return `${keyName}/stream/${streamId}`;
}

export function checkpointText({ origin, size, root }: Checkpoint): string {
  return `${origin}\n${size}\n${Buffer.from(root, "hex").toString("base64")}\n`;
}

export function parseCheckpoint(text: string): Checkpoint {
  const [, origin, size, encodedRoot] = /^([^\n]+)\n(0|[1-9]\d{0,14})\n(\S+)\n(?:[^\n]+\n)*$/.exec(text) ?? [];
  const root = strictBase64(encodedRoot ?? "");
  if (root?.length !== 32) throw new Refusal("invalid", "This note is not a checkpoint");
  return { origin, size: Number(size), root: root.toString("hex") };
}

/** Refuses unless one of `keys` signed it. */
export function openCheckpoint(signed: string, keys: NoteKey[]): Checkpoint {
  const note = parseNote(signed);
  if (!isSignedBy(note, keys)) throw new Refusal("invalid", "The checkpoint is not signed by this installation's key");
  return parseCheckpoint(note.text);
}

/** Parts a file of checkpoints that follow one another, however an editor has saved its line ends. */
export function splitCheckpoints(file: string): string[] {
  const text = file.replaceAll("\r\n", "\n").trim();
  return text.split(/(?<=^— .*)\n+(?!— |\n)/m).map((note) => `${note}\n`);
}
