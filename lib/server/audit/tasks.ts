import { verifyExport } from "@/lib/verify/verify-export";
import type { Progress } from "../workers/worker";

export const tasks = {
  verifyTrail(
    input: { text: AsyncIterable<string>; key: string; since: string[]; events: number },
    progress: Progress,
  ) {
    const onProgress = (events: number) => progress(Math.min(1, events / input.events));
    return verifyExport(input.text, { key: input.key, since: input.since, onProgress });
  },
};
