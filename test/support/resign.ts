import { createHash } from "node:crypto";
import { checkpointText, streamOrigin } from "@/lib/ledger/checkpoint";
import { exportLine, sealText } from "@/lib/ledger/export-format";
import { leafHash, rootOfLeaves } from "@/lib/ledger/merkle";
import { signNote } from "@/lib/ledger/signed-note";

/** What a dishonest server would make of edited lines: every mark, size, checkpoint and the seal made good. */
export function resign(lines: string[], signer): string {
  const sizes = lines
    .join("\n")
    .split('\n{"stream":')
    .map((part) => part.split('\n{"mark":').length - 1)
    .slice(1);
  let [streamId, leaves, text] = [0, [] as string[], ""];
  for (const line of lines) {
    const { header, stream, checkpoint, event, seal } = JSON.parse(line);
    if (header) text += exportLine("header", { ...header, handovers: [] });
    else if (stream) {
      [streamId, leaves] = [stream.id, []];
      text += exportLine("stream", { ...stream, size: sizes.shift() });
    } else if (event) {
      const body = line.slice(line.indexOf('"event":') + 8, -1);
      leaves.push(leafHash(body));
      text += `{"mark":"${leaves.at(-1)!.slice(0, 8)}","event":${body}}\n`;
    } else if (checkpoint) {
      const head = { origin: streamOrigin(signer.name, streamId), size: leaves.length, root: rootOfLeaves(leaves) };
      text += exportLine("checkpoint", signNote(checkpointText(head), signer));
    } else if (!seal) text += `${line}\n`;
  }
  return text + exportLine("seal", signNote(sealText(createHash("sha256").update(text).digest("hex")), signer));
}
