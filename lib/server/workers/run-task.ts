import { availableParallelism } from "node:os";
import { join } from "node:path";
import { MessageChannel, type Transferable } from "node:worker_threads";
import { Piscina } from "piscina";
import { Refusal } from "@/lib/refusal";
import { packageRoot } from "../config";
import { singleton } from "../singleton";
import type { Progress, TaskReply, Tasks } from "./worker";

function workers(): Piscina {
  return singleton(
    "workers",
    () =>
      new Piscina({
        filename: join(packageRoot(), "dist", "worker.js"),
        minThreads: 0,
        maxThreads: Math.max(3, Math.min(8, availableParallelism() - 1)),
        idleTimeout: 60_000,
        execArgv: [],
        // The default lets each worker hold tens of megabytes of garbage, for no gain in speed.
        resourceLimits: { maxYoungGenerationSizeMb: 12 },
      }),
  );
}

/** Runs arithmetic on a worker thread, so that serving never waits for it. Transferred buffers move without a copy. */
export async function runTask<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
  options: { progress?: Progress; transfer?: Transferable[] } = {},
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  const { port1, port2: port } = new MessageChannel();
  port1.on("message", ([share, note]: Parameters<Progress>) => options.progress?.(share, note));
  try {
    const transferList = [port, ...(options.transfer ?? [])];
    const reply: TaskReply = await workers().run({ name, input, port }, { transferList });
    if ("refusal" in reply) throw new Refusal(...reply.refusal);
    return reply.result as Awaited<ReturnType<Tasks[Name]>>;
  } finally {
    port1.close();
  }
}

export function closeWorkers(): Promise<void> {
  return workers().destroy();
}
