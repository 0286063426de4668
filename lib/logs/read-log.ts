import { DAY_MS } from "@/lib/durations";
import { formatCount, formatNumber } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import { columnReaders, untilSettled, type Settled } from "./column-readers";
import { markFirstOffers } from "./first-offers";
import { dataBatches, isLayoutRow, shapeFault } from "./formats/data-rows";
import { openSheet } from "./formats/open-sheet";
import { secondHeaderCheck } from "./formats/second-header";
import type { LogFile, Row } from "./formats/sheet";
import { emptyTable } from "./log-table";
import type { LoggingPolicy } from "./logging-policy";
import { NEEDS_REFUSALS, policyLayout, requireColumns, wantedColumns } from "./policy-columns";
import type { ParsedLog } from "./prepare-log";
import { recordReader } from "./record-reader";
import { rejectionBias } from "./rejection-bias";
import { describeCauses, rejectionLedger } from "./rejections";
import { release } from "./release";
import { tableBuilder } from "./table-builder";

interface ReadOptions {
  progress?: (share: number) => void;
  /** A time after this is a placeholder or a slip, which must not make an old log look fresh. */
  nowMs?: number;
}

/** Reads a file of any supported format under its policy. Every row below the header is used, rejected or empty. */
export function readLog(file: LogFile, policy: LoggingPolicy, options: ReadOptions = {}): Promise<ParsedLog> {
  return untilSettled<ParsedLog>((settled) => readOnce(file, policy, settled, options));
}

async function readOnce(
  file: LogFile,
  policy: LoggingPolicy,
  settled: Settled,
  { progress, nowMs = Infinity }: ReadOptions,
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
  const bias = rejectionBias(policy.inTimeOrder);
  const refuseSecondHeader = secondHeaderCheck(sheet, wanted);

  function take(cells: Row, row: number): void {
    const cause = shapeFault(cells, sheet);
    const record = cause === null ? readRecord(cells, row) : undefined;
    const fault = cause === null ? record?.fault : { cause, value: "" };
    if (record && !fault) builder.add(record);
    else if (fault && !isLayoutRow(cells, sheet)) {
      refuseSecondHeader(cells, row);
      rejections.add(row, cells, fault);
      bias.add(builder.count(), record);
    }
  }

  for await (const { rows, firstRow, share } of dataBatches(sheet)) {
    readers.locate();
    builder.reserve(rows.length, share);
    for (let index = 0; index < rows.length; index++) take(rows[index], firstRow + index);
    progress?.(share);
  }
  requireColumns(header, wanted, policy.outcomeColumn);

  const correction = readers.settle();
  if (correction) return correction;

  const { table, customers, times } = builder.finish();
  if (customers) {
    markFirstOffers(table, customers, times, policy.inTimeOrder);
    bias.unmarkLaterOffers(table, customers, times);
  }
  const newestOfferMs =
    times?.reduce((newest, time) => (time > newest && time < nowMs + DAY_MS ? time : newest), 0) || null;
  release(times);
  const rejected = rejections.summary();
  const causes = describeCauses(rejected.causes);
  const aboutOutcomes = rejected.causes.some(({ cause }) => cause.startsWith(`${policy.outcomeColumn} is`));
  const remedy = `Correct them, or ${aboutOutcomes ? "say what each outcome means (outcomeValues in the policy)" : "the policy"}, and import again`;
  if (table.count === 0) {
    const why = rejected.count > 0 ? `No row could be used (${causes}). ${remedy}` : null;
    throw new Refusal("invalid", why ?? "The file has column names but no rows");
  }
  const risk = bias.risk(table);
  const lost = `${formatCount(rejected.count, "row")} of ${formatNumber(rejected.count + table.count)} could not be used`;
  const blocker = risk && `${lost} (${causes}). ${risk}, so leaving them out could bias the certificate. ${remedy}`;
  if (blocker === null && !table.bought.includes(0))
    throw new Refusal(
      "invalid",
      `Every offer in the file was bought (${formatCount(table.count, "row")}). ${NEEDS_REFUSALS}`,
    );
  return { table, customers, newestOfferMs, format, header, rejected, blocker };
}
