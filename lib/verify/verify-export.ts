import { createHash } from "node:crypto";
import { openCheckpoint, type Checkpoint } from "@/lib/ledger/checkpoint";
import { exportLine, headerSchema, laterErasureSchema, MARK_PREFIX, openingSchema } from "@/lib/ledger/export-format";
import { sealText, SUBJECT_PREFIX, type ExportHeader } from "@/lib/ledger/export-format";
import { GOVERNANCE_STREAM_ID } from "@/lib/ledger/governance-event";
import { followHandovers } from "@/lib/ledger/handover";
import { isSignedBy, parseNote, parseNoteKey, type NoteKey } from "@/lib/ledger/signed-note";
import { parseInput } from "@/lib/parse-input";
import { isRefusal } from "@/lib/refusal";
import { checkStream, type StreamCheck } from "./check-stream";
import { emptyMandates, requireEveryChangeShown } from "./mandates";
import { wholeLines } from "./read-lines";
import { emptyTally, fail, type Report } from "./report";

export interface VerifyOptions {
  /** Any public key that the installation has had. */
  key: string;
  /** Signed checkpoints kept from earlier, which the export must extend. */
  since?: string[];
  onProgress?: (events: number) => void;
}

/**
 * Checks an export in one pass, with no database. A fault in the export is reported, with the first bad event.
 * Only an unreadable key, or a failure of `chunks` itself, is thrown.
 */
export async function verifyExport(
  chunks: AsyncIterable<string> | Iterable<string>,
  options: VerifyOptions,
): Promise<Report> {
  const trusted = parseNoteKey(options.key);
  const report: Report = { ok: false, failure: null, tally: emptyTally(), streams: [], currentKey: null };
  const mandates = emptyMandates();
  const digest = createHash("sha256");
  const file = { header: null as ExportHeader | null, stream: null as StreamCheck | null, isSealed: false };
  let keys: NoteKey[] = [];
  let since: Checkpoint[] = [];
  let lineNumber = 0;
  let isReading = true;

  function readBlock(block: string): void {
    for (let start = 0, end; start < block.length; start = end + 1) {
      end = block.indexOf("\n", start);
      const line = block.slice(start, end);
      lineNumber++;
      if (file.isSealed) fail("A line was added after the seal");
      if (file.stream && line.startsWith(MARK_PREFIX)) file.stream.event(line);
      else if (file.stream && line.startsWith(SUBJECT_PREFIX)) file.stream.subject(line);
      else readFrame(line, () => digest.update(block.slice(0, start)).digest("hex"));
    }
    if (!file.isSealed) digest.update(block);
  }

  function readFrame(line: string, digestSoFar: () => string): void {
    const frame = parseFrame(line);
    if (!file.header) return readHeader(frame.header);
    if (file.stream && typeof frame.checkpoint === "string") return file.stream.checkpoint(frame.checkpoint);
    if (file.stream && frame.laterErasure)
      return file.stream.laterErasure(parseInput(laterErasureSchema, frame.laterErasure));
    if (!frame.stream && typeof frame.seal !== "string")
      fail("This line is out of place, or not one that an export has");

    if (file.stream) report.streams.push(file.stream.finish());
    file.stream = null;
    if (typeof frame.seal === "string") return readSeal(file.header, line, frame.seal, digestSoFar());
    const opening = parseInput(openingSchema, frame.stream);
    const last = report.streams.at(-1);
    if (last ? opening.id <= last.id : opening.id !== GOVERNANCE_STREAM_ID) fail("The streams are out of order");
    file.stream = checkStream(opening, { keys, since, mandates, tally: report.tally });
  }

  function readHeader(header: unknown): void {
    if (!header) fail("This is not a Floorline export: it does not begin with a header");
    file.header = parseInput(headerSchema, header);
    keys = followHandovers(trusted, file.header.handovers);
    try {
      since = (options.since ?? []).map((note) => openCheckpoint(note, keys)).filter(({ size }) => size > 0);
    } catch (error) {
      fail(`The older checkpoint cannot be used. ${(error as Error).message}`);
    }
  }

  function readSeal(header: ExportHeader, line: string, seal: string, fileDigest: string): void {
    const note = parseNote(seal);
    const current = keys[keys.length - 1];
    const isExact = `${line}\n` === exportLine("seal", seal) && note.signatures.length === 1;
    if (!isExact || !isSignedBy(note, [current])) fail("The seal is not signed by this installation's current key");
    if (note.text !== sealText(fileDigest))
      fail("The file is not the one that was sealed: a line was changed, added or removed");
    requireEveryChangeShown(mandates, header.product);

    const uncovered = since.length - report.tally.olderCheckpoints;
    if (uncovered > 0 && (header.product === null || uncovered === since.length)) {
      fail("An older checkpoint is of a stream that this export does not have");
    }
    report.tally.olderCheckpointsUncovered = uncovered;
    report.currentKey = current.text;
    file.isSealed = true;
  }

  try {
    for await (const block of wholeLines(chunks)) {
      isReading = false;
      readBlock(block);
      options.onProgress?.(report.tally.events);
      isReading = true;
    }
    if (!file.isSealed)
      fail(lineNumber === 0 ? "The file is empty" : "The export is cut off: it ends without its seal");
    return { ...report, ok: true };
  } catch (error) {
    if (isReading && !isRefusal(error)) throw error;
    // A forged event of the wrong shape fails somewhere inside the engine, which is as good as a refusal.
    const message = isRefusal(error) ? error.message : `This line cannot be replayed (${String(error)})`;
    const seq = (error as { seq?: number }).seq ?? file.stream?.currentSeq() ?? null;
    return { ...report, failure: { message, line: lineNumber || null, stream: file.stream?.id ?? null, seq } };
  }
}

function parseFrame(line: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(line) };
  } catch {
    return fail("This line is not JSON: the file is damaged, cut off or not an export");
  }
}
