import { openSheet } from "@/lib/logs/formats/open-sheet";
import { fileOfBytes, type Batch } from "@/lib/logs/formats/sheet";
import { isRefusal } from "@/lib/refusal";
import { CHILD_DESCRIPTOR, fileOfDescriptor, type SheetReply, type SheetRequest } from "./log-file";

/** The child's side of `withLogFile`: the header in answer to the first request, and then a batch for each. */
export function serveSheet(): void {
  let remaining: AsyncIterator<Batch> | Iterator<Batch> | undefined;

  async function answer(request: SheetRequest): Promise<unknown> {
    if (request === "next") return (await remaining?.next())?.value ?? null;
    const file = request.bytes ? fileOfBytes(request.bytes) : fileOfDescriptor(CHILD_DESCRIPTOR);
    const { batches, ...sheet } = await openSheet(file, request.options);
    remaining = Symbol.asyncIterator in batches ? batches[Symbol.asyncIterator]() : batches[Symbol.iterator]();
    return sheet;
  }

  const send = (reply: SheetReply) => process.send?.(reply);
  process.on("message", async (request: SheetRequest) => {
    try {
      send({ value: await answer(request) });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      send({ refusal: [error.kind, error.message, error.field] });
    }
  });
}
