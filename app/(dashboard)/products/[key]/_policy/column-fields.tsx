"use client";

import { Checkbox, FieldRow, SelectField } from "@/app/_components";
import { usualOutcome } from "@/lib/logs/cells/words";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import { ColumnField, profileOf, type Columns } from "./inputs";

export interface PolicyEdits {
  policy: LoggingPolicy;
  edit: (changes: Partial<LoggingPolicy>) => void;
  columns: Columns;
}

const MEANINGS = [
  { value: "", label: "Unclear: reject these rows" },
  { value: "true", label: "Bought" },
  { value: "false", label: "Did not buy" },
];
const MOST_MEANINGS = 8;

export function ColumnFields({ policy, edit, columns }: PolicyEdits) {
  const { priceColumn, outcomeColumn, customerColumn, timeColumn, inTimeOrder = false } = policy;
  const meanings = new Map(Object.entries(policy.outcomeValues ?? {}));
  const unclear = (profileOf(columns, outcomeColumn)?.levels ?? []).filter(
    (word) => !Number.isFinite(usualOutcome(word)),
  );
  const words = [...new Set([...unclear.slice(0, MOST_MEANINGS), ...meanings.keys()])];
  function setMeaning(word: string, meaning: string) {
    if (meaning === "") meanings.delete(word);
    else meanings.set(word, meaning === "true");
    edit({ outcomeValues: meanings.size > 0 ? Object.fromEntries(meanings) : undefined });
  }
  return (
    <>
      <FieldRow>
        <ColumnField
          name="priceColumn"
          label="Price shown"
          columns={columns}
          value={priceColumn}
          onChange={(name) => edit({ priceColumn: name })}
        />
        <ColumnField
          name="outcomeColumn"
          label="Whether it sold"
          hint="The file needs the offers that were turned down too."
          columns={columns}
          value={outcomeColumn}
          onChange={(name) => edit({ outcomeColumn: name, outcomeValues: undefined })}
        />
        <ColumnField
          name="customerColumn"
          label="Customer"
          optional
          hint="Only a customer's first offer is certified. Records keep a fingerprint, not the id."
          columns={columns}
          value={customerColumn}
          onChange={(name) => edit({ customerColumn: name || undefined })}
        />
        <ColumnField
          name="timeColumn"
          label="Time of the offer"
          optional
          hint="Says which offer came first, and how old the log is."
          columns={columns}
          value={timeColumn}
          onChange={(name) => edit({ timeColumn: name || undefined })}
        />
      </FieldRow>
      {customerColumn && !timeColumn && (
        <Checkbox
          name="inTimeOrder"
          label="The rows are in time order, oldest first"
          hint="Needed if a customer appears more than once."
          checked={inTimeOrder}
          onChange={({ target }) => edit({ inTimeOrder: target.checked || undefined })}
        />
      )}
      {words.length > 0 && (
        <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
          {words.map((word, index) => (
            <SelectField
              key={word}
              name={`meaning${index}`}
              label={word === "" ? `A blank in ${outcomeColumn} means` : `“${word}” means`}
              options={MEANINGS}
              value={String(meanings.get(word) ?? "")}
              onChange={({ target }) => setMeaning(word, target.value)}
            />
          ))}
        </div>
      )}
    </>
  );
}

const AUTOMATIC = { value: "", label: "Tell from the file" };

/** Asked for only by a file that is ambiguous, so these stay folded away until one is. */
export function NotationFields({ policy: { file }, edit, isOpen }: PolicyEdits & { isOpen: boolean }) {
  const change = ({ target }: { target: HTMLSelectElement }) => {
    const options = Object.entries({ ...file, [target.name.replace("file.", "")]: target.value }).filter(
      ([, value]) => value,
    );
    edit({ file: options.length > 0 ? Object.fromEntries(options) : undefined });
  };
  return (
    <details open={isOpen}>
      <summary className="link w-fit cursor-pointer">How numbers and dates are written</summary>
      <div className="mt-3 max-w-xl">
        <FieldRow>
          <SelectField
            name="file.decimalMark"
            label="Decimal mark"
            value={file?.decimalMark ?? ""}
            onChange={change}
            options={[AUTOMATIC, { value: ".", label: "Point: 1,234.50" }, { value: ",", label: "Comma: 1.234,50" }]}
          />
          <SelectField
            name="file.dateOrder"
            label="Date order"
            value={file?.dateOrder ?? ""}
            onChange={change}
            options={[
              AUTOMATIC,
              { value: "day-first", label: "Day first: 31/01" },
              { value: "month-first", label: "Month first: 01/31" },
            ]}
          />
        </FieldRow>
      </div>
    </details>
  );
}
