import { fail } from "./report";

const MAX_LINE_LENGTH = 64 * 1024 * 1024;

/** Yields blocks of whole lines, each ending in "\n". A byte order mark and CRLF, which editors add, are undone. */
export async function* wholeLines(chunks: AsyncIterable<string> | Iterable<string>): AsyncGenerator<string> {
  let rest = "";
  let isFirst = true;
  const clean = (text: string) => {
    const block = isFirst ? text.replace(/^\ufeff/, "") : text;
    isFirst = false;
    return block.includes("\r") ? block.replaceAll("\r\n", "\n") : block;
  };
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf("\n") + 1;
    if (end > 0) yield clean(rest + chunk.slice(0, end));
    rest = end > 0 ? chunk.slice(end) : rest + chunk;
    if (rest.length > MAX_LINE_LENGTH) fail("A line is longer than 64 MB, which no export has");
  }
  if (rest !== "") yield clean(`${rest}\n`);
}
