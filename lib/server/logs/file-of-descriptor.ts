import { fstatSync, readFileSync, readSync } from "node:fs";
import { fileOfBytes, type LogFile } from "@/lib/logs/formats/sheet";

/** For the command line and for worker threads, where blocking on the disk holds nobody up. A pipe is read whole. */
export function fileOfDescriptor(descriptor: number): LogFile {
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) return fileOfBytes(readFileSync(descriptor));
  return {
    byteLength: stats.size,
    async slice(start, end = stats.size) {
      const from = Math.max(0, start);
      const bytes = new Uint8Array(Math.max(0, Math.min(end, stats.size) - from));
      readSync(descriptor, bytes, 0, bytes.length, from);
      return bytes.buffer;
    },
  };
}
