import { randomUUID } from "node:crypto";
import { open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { DAY_MS } from "@/lib/durations";
import { binaryFormat } from "@/lib/logs/formats/sheet";
import { fileTooLarge, MAX_FILE_BYTES } from "@/lib/logs/limits";
import { deflate, inflate } from "@/lib/logs/log-pages";
import { release } from "@/lib/logs/release";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { db, sql, type Transaction } from "../db/client";
import { readProduct } from "../products/queries";

const CHUNK_BYTES = 1 << 20;
/** Compressing is slower than a fast network, so a few chunks are in hand at once. */
const CHUNKS_AT_ONCE = 3;
export const UPLOAD_LIFETIME_MS = DAY_MS;

export type Content = string | Uint8Array | AsyncIterable<Uint8Array>;
export const logNameSchema = z.string().trim().min(1).max(200);

const gone = () =>
  new Refusal(
    "not-found",
    "The uploaded file is no longer kept: it was imported, a day has passed, or a customer's data was erased. Upload it again",
  );

/** Streams a file into the database, where it waits for at most a day to be imported. */
export async function saveUpload(actor: Actor, input: { productKey: string; name: string; content: Content }) {
  authorize(actor, "products.write");
  const { name } = parseInput(z.object({ name: logNameSchema }), input);
  const product = await readProduct(input.productKey);
  const { id } = await db().upload.create({ data: { productId: product.id, name, createdAt: nowDate() } });
  async function write(chunk: number, bytes: Uint8Array) {
    const deflated = await deflate(bytes);
    await sql("INSERT INTO upload_chunks (upload_id, chunk, deflated) VALUES ($1, $2, $3)", [id, chunk, deflated]);
    release(bytes, deflated);
  }

  const writing: Promise<unknown>[] = [];
  let [chunks, bytes] = [0, 0];
  try {
    for await (const chunk of inChunks(input.content)) {
      if ((bytes += chunk.length) > MAX_FILE_BYTES) throw fileTooLarge();
      const written = write(chunks++, chunk);
      // Its failure is met when its turn comes, and must not count as unhandled until then.
      written.catch(() => {});
      if (writing.push(written) >= CHUNKS_AT_ONCE) await writing.shift();
    }
    await Promise.all(writing);
    if (bytes === 0) throw new Refusal("invalid", "The file is empty");
    await db().upload.update({ where: { id }, data: { bytes } });
    return { id, name, bytes };
  } catch (error) {
    await Promise.allSettled(writing);
    throw (await db().upload.deleteMany({ where: { id } })).count === 0 ? gone() : error;
  }
}

async function* inChunks(content: Content): AsyncGenerator<Uint8Array> {
  const pieces =
    typeof content === "string" ? [Buffer.from(content)] : content instanceof Uint8Array ? [content] : content;
  let chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  for await (const piece of pieces) {
    for (let offset = 0; offset < piece.length;) {
      const part = piece.subarray(offset, (offset += CHUNK_BYTES - filled));
      chunk.set(part, filled);
      if ((filled += part.length) < CHUNK_BYTES) continue;
      yield chunk;
      [chunk, filled] = [Buffer.allocUnsafe(CHUNK_BYTES), 0];
    }
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}

export async function readUpload(
  where: { id: string; productId: string } | { logId: string },
  client: Transaction = db(),
) {
  const upload = await client.upload.findFirst({ where });
  if (!upload || upload.bytes === null) throw gone();
  return { ...upload, bytes: upload.bytes };
}

/**
 * Gives `use` a descriptor of the upload, for a worker to read. The scratch file has no name from the
 * moment it is opened, so nothing is left on disk even if the process is killed. With `textBytes`, only that much of a text
 * file is copied, and the rest reads as zeros.
 */
export async function withUploadFile<Result>(
  upload: { id: string; bytes: number },
  { progress, textBytes = Infinity }: { progress?: (share: number) => void; textBytes?: number },
  use: (descriptor: number) => Promise<Result>,
): Promise<Result> {
  const path = join(tmpdir(), `floorline-${randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  try {
    await unlink(path);
    await file.truncate(upload.bytes);
    let chunks = Math.ceil(upload.bytes / CHUNK_BYTES);
    let next = 0;
    const copyOn = async () => {
      for (let chunk = next++; chunk < chunks; chunk = next++) {
        const [stored] = await sql<{ deflated: Uint8Array }>(
          "SELECT deflated FROM upload_chunks WHERE upload_id = $1 AND chunk = $2",
          [upload.id, chunk],
        );
        if (!stored) throw gone();
        const bytes = await inflate(stored.deflated);
        await file.write(bytes, 0, bytes.length, chunk * CHUNK_BYTES);
        if (chunk === 0 && binaryFormat(bytes) === null) chunks = Math.min(chunks, textBytes / CHUNK_BYTES);
        release(stored.deflated, bytes);
        progress?.(chunk / chunks);
      }
    };
    await Promise.all([copyOn(), copyOn()]);
    return await use(file.fd);
  } finally {
    await file.close();
  }
}
