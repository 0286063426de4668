import type { Encoder } from "@/lib/engine/encoder";
import { rowEncoder } from "@/lib/logs/encode-rows";
import { countContext, emptyCells, encoderOf } from "@/lib/monitor/context-drift";
import { db, sql } from "../db/client";
import { readDeployment } from "../deployments/queries";
import { pageCount, readPage, type PagedLog } from "../logs/pages";

const SAMPLE_ROWS = 20_000;

/** Reads each new revision's certified log once, for live contexts to be compared with. */
export async function countLoggedContexts(): Promise<void> {
  const due = await sql<{ streamId: number }>(
    `SELECT id AS "streamId" FROM stream_watches JOIN streams ON id = stream_id
     WHERE logged_seq <> (counters::json ->> 'startedSeq')::bigint`,
  );
  for (const { streamId } of due) {
    const deployment = await readDeployment({ streamId });
    if (!deployment) continue;
    const { terms, started } = deployment;
    const certificate = await db().certificate.findUnique({
      where: { id: terms.certificate.id },
      select: { log: true },
    });
    const loggedCells = certificate && JSON.stringify(await countCells(certificate.log, terms.encoder));
    await db().streamWatch.updateMany({ where: { streamId }, data: { loggedSeq: started.seq, loggedCells } });
  }
}

/** Samples every page, because a log may be sorted by any of its columns. */
async function countCells(log: PagedLog, encoder: Encoder): Promise<number[][]> {
  const counts = encoder.features.map(emptyCells);
  const stride = Math.max(1, log.rows / SAMPLE_ROWS);
  for (let page = 0; page < pageCount(log.rows) && counts.length > 0; page++) {
    const table = await readPage(log, page);
    const rows = Array.from({ length: table.count / stride }, (_, step) =>
      // The golden ratio moves each row within its stride, so that a log that cycles through levels is sampled evenly.
      Math.floor(step * stride + ((step * 0.618034) % 1) * (stride - 1)),
    ).filter((row) => !table.erased?.[row] && table.first?.[row] !== 0);
    encoder.features.forEach((feature, index) => {
      const encode = rowEncoder(encoderOf(feature), table);
      const context = new Float64Array(counts[index].length);
      for (const row of rows) countContext(counts[index], feature, encode(row, context) ? context : null);
    });
  }
  return counts;
}
