import type { IncomingMessage } from "node:http";
import { Refusal } from "@/lib/refusal";

export const MAX_JSON_BYTES = 1_048_576;
const utf8 = new TextDecoder("utf-8", { fatal: true });

export function readJson(request: IncomingMessage): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const tooLarge = () => reject(new Refusal("too-large", `A JSON body may be at most ${MAX_JSON_BYTES} bytes`));
    const cutOff = () => request.readableEnded || reject(new Refusal("malformed", "The request was cut off"));
    if (Number(request.headers["content-length"]) > MAX_JSON_BYTES) return tooLarge();
    if (request.destroyed) return cutOff();

    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on("close", cutOff);
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_JSON_BYTES) tooLarge();
      else chunks.push(chunk);
    });
    request.on("end", () => {
      try {
        resolve(parseJson(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)));
      } catch (error) {
        reject(new Refusal("malformed", `The body is not usable JSON: ${(error as Error).message}`));
      }
    });
  });
}

function parseJson(bytes: Buffer): unknown {
  const text = utf8.decode(bytes);
  if (text === "") return {};
  // Only an escape can spell a NUL or half of a surrogate pair, and Postgres can store neither.
  return JSON.parse(text, text.includes("\\u") ? refuseUnstorable : undefined);
}

function refuseUnstorable(key: string, value: unknown): unknown {
  if (!isStorable(key) || (typeof value === "string" && !isStorable(value)))
    throw new Error("it has a NUL or a lone surrogate");
  return value;
}

export function isStorable(text: string): boolean {
  return !/[\0\p{Surrogate}]/u.test(text);
}
