import { fork, type ChildProcess } from "node:child_process";
import { fstatSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { fileOfBytes, type Batch, type LogFile, type Sheet, type SheetOptions } from "@/lib/logs/formats/sheet";
import { Refusal } from "@/lib/refusal";
import { packageRoot } from "../config";

/** Where the child finds the file, after its three standard streams. */
export const CHILD_DESCRIPTOR = 3;
const LONGEST_SILENCE_MS = 300_000;
const CHILD_HEAP_MB = 1_200;

export type SheetRequest = { options: SheetOptions; bytes: Uint8Array | null } | "next";
export type SheetReply = { value: unknown } | { refusal: ConstructorParameters<typeof Refusal> };

/**
 * Opens a descriptor or some bytes as a log file. One damaged byte in Parquet can make its library grow an array
 * until V8 aborts, which ends the whole process even from a worker thread. So binary formats are read in a child.
 */
export async function withLogFile<Result>(given: number | Uint8Array, use: (file: LogFile) => Promise<Result>) {
  // A pipe cannot be read out of order.
  const source = typeof given === "number" && !fstatSync(given).isFile() ? readFileSync(given) : given;
  const children: ChildProcess[] = [];

  async function openApart(options: SheetOptions): Promise<Sheet> {
    const [descriptor, bytes] = typeof source === "number" ? [source, null] : (["ignore", source] as const);
    const child = fork(join(packageRoot(), "dist", "cli.js"), ["read-sheet"], {
      stdio: ["ignore", "ignore", "ignore", descriptor, "ipc"],
      serialization: "advanced",
      execArgv: [`--max-old-space-size=${CHILD_HEAP_MB}`],
    });
    children.push(child);
    async function* batches() {
      for (let batch; (batch = await ask<Batch | null>(child, "next"));) yield batch;
    }
    return { ...(await ask<Omit<Sheet, "batches">>(child, { options, bytes })), batches: batches() };
  }

  try {
    return await use({ ...(typeof source === "number" ? fileOfDescriptor(source) : fileOfBytes(source)), openApart });
  } finally {
    for (const child of children) child.kill("SIGKILL");
  }
}

function ask<Value>(child: ChildProcess, request: SheetRequest): Promise<Value> {
  const timer = setTimeout(() => child.kill("SIGKILL"), LONGEST_SILENCE_MS);
  return new Promise<Value>((resolve, reject) => {
    child.removeAllListeners().on("error", reject);
    child.on("message", (reply: SheetReply) =>
      "value" in reply ? resolve(reply.value as Value) : reject(new Refusal(...reply.refusal)),
    );
    // Being told to stop, as at a restart, is no fault of the file's, so its import is left to run again.
    child.on("exit", (_, signal) =>
      reject(
        signal === "SIGTERM" || signal === "SIGINT"
          ? new Error("The file's reader was stopped")
          : new Refusal("invalid", "The file is damaged, or takes too much memory to read. Export it again, or as CSV"),
      ),
    );
    child.send(request);
  }).finally(() => clearTimeout(timer));
}

/** For the command line, worker threads and children, where blocking on the disk holds nobody up. */
export function fileOfDescriptor(descriptor: number): LogFile {
  const { size } = fstatSync(descriptor);
  return {
    byteLength: size,
    async slice(start, end = size) {
      const from = Math.max(0, start);
      const bytes = new Uint8Array(Math.max(0, Math.min(end, size) - from));
      readSync(descriptor, bytes, 0, bytes.length, from);
      return bytes.buffer;
    },
  };
}
