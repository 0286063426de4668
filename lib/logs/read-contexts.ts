import type { Feature } from "@/lib/engine/features";
import { Refusal } from "@/lib/refusal";
import { columnReaders, untilSettled } from "./column-readers";
import { dataBatches, isLayoutRow, shapeFault } from "./formats/data-rows";
import { openSheet } from "./formats/open-sheet";
import { secondHeaderCheck } from "./formats/second-header";
import { cellText, type LogFile } from "./formats/sheet";
import { emptyTable, type LogLayout, type LogTable } from "./log-table";
import type { LoggingPolicy } from "./logging-policy";
import { requireColumns } from "./policy-columns";
import { blankRecord } from "./record-reader";
import { tableBuilder } from "./table-builder";

type Contexts = Pick<LogTable, "count" | "features">;

/** Reads a file that holds only features, such as a sample of recent customers. Any bad row refuses the file. */
export function readContexts(
  file: LogFile,
  policy: Pick<LoggingPolicy, "currency" | "file"> & { features: Feature[] },
): Promise<Contexts> {
  const wanted = policy.features.map(({ name }) => name);
  const layout: LogLayout = { offers: [], features: policy.features, extraStrata: [] };

  return untilSettled<Contexts>(async (settled) => {
    const sheet = await openSheet(file, { ...policy.file, sheet: undefined, wanted });
    const levels = emptyTable(layout, 0);
    const readers = columnReaders(sheet, policy, settled);
    const columns = levels.features.map(readers.context);
    const builder = tableBuilder(layout, levels, false);
    const record = blankRecord(columns.length);
    const refuseSecondHeader = secondHeaderCheck(sheet, wanted, true);

    for await (const { rows, firstRow, share } of dataBatches(sheet)) {
      readers.locate();
      builder.reserve(rows.length, share);
      rows.forEach((cells, index) => {
        if (isLayoutRow(cells, sheet)) return;
        refuseSecondHeader(cells, firstRow + index);
        const refuse = (fault: string): never => {
          throw new Refusal("invalid", `Row ${firstRow + index} of the recent sample: ${fault}`);
        };
        const fault = shapeFault(cells, sheet);
        if (fault) refuse(fault);
        columns.forEach(({ name, place, expects, read }, column) => {
          const quoted = () => JSON.stringify(cellText(cells[place]).slice(0, 60));
          record.contexts[column] =
            read(cells[place], firstRow + index) ?? refuse(`${name} is not ${expects}: ${quoted()}`);
        });
        builder.add(record);
      });
    }
    requireColumns(sheet.header, wanted);
    const { count, features } = builder.finish().table;
    return readers.settle() ?? { count, features };
  });
}
