import { isAscii } from "node:buffer";
import { Refusal } from "@/lib/refusal";
import { release } from "../release";
import type { LogFile } from "./sheet";

/** Small enough for a chunk's rows to die young, which halves the time spent collecting garbage. */
const CHUNK_BYTES = 1 << 16;
const SPREADSHEET_ENCODINGS = ["utf-8", "utf-16le", "utf-16be", "windows-1252"];
const LONGEST_CHARACTER_BYTES = 4;

export interface TextChunk {
  text: string;
  share: number;
  isLast: boolean;
}

/** The file as text. Until a byte outside ASCII appears, every encoding but UTF-16 reads the same, so none is chosen. */
export async function* textChunks(file: LogFile, encoding?: string): AsyncGenerator<TextChunk> {
  let decoder = encoding ? decoderFor(encoding) : null;
  for (let start = 0; start < file.byteLength; start += CHUNK_BYTES) {
    const end = Math.min(start + CHUNK_BYTES, file.byteLength);
    const ahead = Buffer.from(await file.slice(start, Math.min(end + LONGEST_CHARACTER_BYTES, file.byteLength)));
    const bytes = ahead.subarray(0, end - start);
    if (!decoder && (!isAscii(bytes) || (start === 0 && bytes.subarray(0, 2).includes(0)))) {
      const { detect } = await import("jschardet");
      const detected = detect(ahead, { detectEncodings: SPREADSHEET_ENCODINGS }).encoding ?? "utf-8";
      // The detector's "utf-16-be" is the decoder's "utf-16be".
      decoder = decoderFor(detected.replace("16-", "16"));
    }
    const text = decoder ? decode(decoder, bytes, start) : bytes.toString("latin1");
    release(ahead);
    yield { text, share: end / file.byteLength, isLast: end === file.byteLength };
  }
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new Refusal("invalid", `"${encoding}" is not a known text encoding, such as windows-1252`, "file.encoding");
  }
}

function decode(decoder: TextDecoder, bytes: Uint8Array, start: number): string {
  try {
    return decoder.decode(bytes, { stream: true });
  } catch {
    const message = `The file is not ${decoder.encoding} text after byte ${start}. Save it as UTF-8, or give its encoding (file.encoding)`;
    throw new Refusal("invalid", message, "file.encoding");
  }
}
