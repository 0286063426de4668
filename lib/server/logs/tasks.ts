import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import { prepareLog, type PackedPage, type ParsedLog } from "@/lib/logs/prepare-log";
import { previewFile, type PreviewOptions } from "@/lib/logs/preview-file";
import { readLog } from "@/lib/logs/read-log";
import { withLogFile } from "./log-file";

type Pages = { pages: WritableStream<PackedPage> };

export const tasks = {
  previewLogFile: ({ descriptor, ...options }: { descriptor: number } & PreviewOptions) =>
    withLogFile(descriptor, (file) => previewFile(file, options)),

  packLog: ({ parsed, pages }: { parsed: ParsedLog } & Pages) => prepareLog(parsed, pages),

  async packLogFile(input: { descriptor: number; policy: LoggingPolicy } & Pages, progress: (share: number) => void) {
    try {
      const parsed = await withLogFile(input.descriptor, (file) =>
        readLog(file, input.policy, { progress, nowMs: Date.now() }),
      );
      return await prepareLog(parsed, input.pages);
    } finally {
      // A refused file sends no pages, and a stream left open would keep its channel alive.
      if (!input.pages.locked) await input.pages.close();
    }
  },
};
