import { periodAt } from "@/lib/ledger/draws";
import { now } from "../clock";
import { withTransaction } from "../db/with-transaction";
import { openBatch, writeBatch } from "../streams/batch";
import { revealDraws } from "./change-deployment";
import { listDeployments } from "./queries";

export async function revealFinishedPeriods(): Promise<void> {
  for (const { streamId, counters } of await listDeployments()) {
    if (counters.status !== "running" || periodAt(counters.startedAtMs, now()) - 1 <= counters.revealedPeriod) continue;
    await withTransaction(async (sql) => {
      const batch = await openBatch(sql, streamId);
      if (batch.counters.status === "running") await revealDraws(sql, batch, "through yesterday");
      await writeBatch(sql, batch);
    });
  }
}
