import { createPrivateKey, createPublicKey, hash, sign, verify, type KeyObject } from "node:crypto";
import { Refusal } from "@/lib/refusal";

/** Notes and keys follow c2sp.org/signed-note, with Ed25519. */
export interface NoteKey {
  name: string;
  id: string;
  /** `name+id+key`: the line that a public key file holds. */
  text: string;
  publicKey: KeyObject;
}

export interface NoteSigner extends NoteKey {
  privateKey: KeyObject;
}

export interface Note {
  /** What was signed, with its final newline. */
  text: string;
  signatures: { name: string; keyId: string; signature: Buffer }[];
}

const ED25519 = 1;
const PKCS8_PREFIX = "302e020100300506032b657004220420";
const MAX_SIGNATURES = 100;

/** Buffer skips what it cannot read, so only a round trip shows that the text is the one spelling of its bytes. */
export function strictBase64(text: string): Buffer | null {
  const bytes = Buffer.from(text, "base64");
  return bytes.toString("base64") === text ? bytes : null;
}

function noteKey(name: string, typedKey: Buffer): NoteKey {
  const id = hash("sha256", Buffer.concat([Buffer.from(`${name}\n`), typedKey]), "hex").slice(0, 8);
  const key = { kty: "OKP", crv: "Ed25519", x: typedKey.subarray(1).toString("base64url") };
  return {
    name,
    id,
    text: `${name}+${id}+${typedKey.toString("base64")}`,
    publicKey: createPublicKey({ key, format: "jwk" }),
  };
}

export function parseNoteKey(text: string): NoteKey {
  const [, name, id, encoded] = /^([^\s+]+)\+([0-9a-f]{8})\+(\S+)$/.exec(text.trim()) ?? [];
  const typedKey = strictBase64(encoded ?? "");
  if (typedKey?.length !== 33 || typedKey[0] !== ED25519) {
    throw new Refusal("invalid", "This is not a public key. Expected one line of the form name+id+key");
  }
  const key = noteKey(name, typedKey);
  if (key.id !== id) throw new Refusal("invalid", "The public key is damaged: it does not match its own id");
  return key;
}

export function noteSigner(name: string, seedHex: string): NoteSigner {
  const privateKey = createPrivateKey({
    key: Buffer.from(PKCS8_PREFIX + seedHex, "hex"),
    format: "der",
    type: "pkcs8",
  });
  const rawKey = createPublicKey(privateKey).export({ format: "der", type: "spki" }).subarray(-32);
  return { ...noteKey(name, Buffer.concat([Buffer.of(ED25519), rawKey])), privateKey };
}

/** `text` must end in a newline. */
export function signNote(text: string, ...signers: NoteSigner[]): string {
  const lines = signers.map(({ name, id, privateKey }) => {
    const signature = Buffer.concat([Buffer.from(id, "hex"), sign(null, Buffer.from(text), privateKey)]);
    return `— ${name} ${signature.toString("base64")}\n`;
  });
  return `${text}\n${lines.join("")}`;
}

/** Reads a note and checks no signature. */
export function parseNote(note: string): Note {
  const malformed = () => new Refusal("invalid", "This is not a signed note");
  const blank = note.lastIndexOf("\n\n");
  if (blank < 0 || !note.endsWith("\n") || /[^\n -\u{d7ff}\u{e000}-\u{10ffff}]/u.test(note)) throw malformed();
  const lines = note.slice(blank + 2, -1).split("\n");
  if (lines.length > MAX_SIGNATURES) throw malformed();
  const signatures = lines.map((line) => {
    const [, name, encoded] = /^— ([^\s+]+) (\S+)$/.exec(line) ?? [];
    const bytes = strictBase64(encoded ?? "");
    if (!bytes || bytes.length < 5) throw malformed();
    return { name, keyId: bytes.toString("hex", 0, 4), signature: bytes.subarray(4) };
  });
  return { text: note.slice(0, blank + 1), signatures };
}

/** Whether one of `keys` signed the note. Other keys' signatures are ignored, but a bad one of these spoils it. */
export function isSignedBy(note: Note, keys: NoteKey[]): boolean {
  const results = note.signatures.flatMap(({ name, keyId, signature }) =>
    keys
      .filter((key) => key.name === name && key.id === keyId)
      .map((key) => verify(null, Buffer.from(note.text), key.publicKey, signature)),
  );
  return results.length > 0 && results.every(Boolean);
}
