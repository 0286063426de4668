import { formatCount } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import { columnReaders, untilSettled, type Settled } from "./column-readers";
import { markFirstOffers } from "./first-offers";
import { dataBatches, isLayoutRow, shapeFault } from "./formats/data-rows";
import { openSheet } from "./formats/open-sheet";
import { secondHeaderCheck } from "./formats/second-header";
import type { LogFile, Row } from "./formats/sheet";
import { countOffers } from "./log-summary";
import { emptyTable } from "./log-table";
import type { LoggingPolicy } from "./logging-policy";
import { NEEDS_REFUSALS, policyLayout, requireColumns, wantedColumns } from "./policy-columns";
import type { ParsedLog } from "./prepare-log";
import { recordReader } from "./record-reader";
import { describeCauses, rejectionLedger } from "./rejections";
import { release } from "./release";
import { tableBuilder } from "./table-builder";

type Progress = (share: number) => void;

/** Reads a file of any supported format under its policy. Every row below the header is used, rejected or empty. */
export function readLog(file: LogFile, policy: LoggingPolicy, progress: Progress = () => {}): Promise<ParsedLog> {
  return untilSettled<ParsedLog>((settled) => readOnce(file, policy, settled, progress));
}

async function readOnce(
  file: LogFile,
  policy: LoggingPolicy,
  settled: Settled,
  progress: Progress,
): Promise<ParsedLog | Settled> {
  const wanted = wantedColumns(policy);
  const sheet = await openSheet(file, { ...policy.file, wanted });
  const { header, format } = sheet;
  // A field of JSON Lines may first appear on any line.
  if (format !== "JSON Lines") requireColumns(header, wanted, policy.outcomeColumn);

  const layout = policyLayout(policy);
  const levels = emptyTable(layout, 0);
  const readers = columnReaders(sheet, policy, settled);
  const readRecord = recordReader(readers, policy, levels);
  const builder = tableBuilder(layout, levels, policy.timeColumn !== undefined);
  const rejections = rejectionLedger();
  const refuseSecondHeader = secondHeaderCheck(sheet, wanted);

  function take(cells: Row, row: number): void {
    const cause = shapeFault(cells, sheet);
    const record = cause === null ? readRecord(cells, row) : undefined;
    const fault = cause === null ? record?.fault : { cause, value: "" };
    if (record && !fault) builder.add(record);
    else if (fault && !isLayoutRow(cells, sheet)) {
      refuseSecondHeader(cells, row);
      rejections.add(row, cells, fault, record);
    }
  }

  for await (const { rows, firstRow, share } of dataBatches(sheet)) {
    readers.locate();
    builder.reserve(rows.length, share);
    for (let index = 0; index < rows.length; index++) take(rows[index], firstRow + index);
    progress(share);
  }
  requireColumns(header, wanted, policy.outcomeColumn);

  const correction = readers.settle();
  if (correction) return correction;

  const { table, customers, times } = builder.finish();
  if (customers) markFirstOffers(table, customers, times, policy.inTimeOrder);
  const newestOfferMs = times?.reduce((newest, time) => (time > newest ? time : newest), 0) || null;
  release(times);
  const rejected = rejections.summary();
  const counts = countOffers(table);
  const blocker = rejections.blocker(table.count, counts);
  if (table.count === 0) {
    const why = rejected.count > 0 ? `No row could be used (${describeCauses(rejected.causes)})` : null;
    throw new Refusal("invalid", why ?? "The file has column names but no rows");
  }
  if (counts.sales === table.count && blocker === null)
    throw new Refusal(
      "invalid",
      `Every offer in the file was bought (${formatCount(table.count, "row")}). ${NEEDS_REFUSALS}`,
    );
  return { table, customers, newestOfferMs, format, header, rejected, blocker };
}
