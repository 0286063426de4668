import { Refusal } from "@/lib/refusal";
import { isSignedBy, parseNote, parseNoteKey, signNote, type NoteKey, type NoteSigner } from "./signed-note";

const TITLE = "floorline key handover";

/** Both keys sign, so that a holder of either can trust the other. */
export function signHandover(old: NoteSigner, next: NoteSigner): string {
  return signNote(`${TITLE}\n${old.text}\n${next.text}\n`, old, next);
}

/** Every key of an installation, oldest first. Refuses unless the handovers form one chain with `trusted` in it. */
export function followHandovers(trusted: NoteKey, handovers: string[]): NoteKey[] {
  const keys: NoteKey[] = [];
  for (const handover of handovers) {
    const note = parseNote(handover);
    const [title, ...lines] = note.text.trimEnd().split("\n");
    const pair = title === TITLE && lines.length === 2 ? lines.map(parseNoteKey) : [];
    if (keys.length === 0) keys.push(pair[0]);
    if (pair.length === 0 || pair[0].text !== keys.at(-1)?.text || !pair.every((key) => isSignedBy(note, [key]))) {
      throw new Refusal(
        "invalid",
        `Key handover ${keys.length} is not signed by both the outgoing and the incoming key`,
      );
    }
    keys.push(pair[1]);
  }
  if (keys.length === 0) return [trusted];
  if (keys.some((key) => key.text === trusted.text)) return keys;
  throw new Refusal("invalid", "The public key given is not one of this installation's keys");
}
