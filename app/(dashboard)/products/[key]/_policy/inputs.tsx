"use client";

import { RiAddLine, RiCloseLine } from "@remixicon/react";
import { useState, type ReactNode } from "react";
import { Button, Checkbox, SelectField, TextField } from "@/app/_components";
import { columnKey } from "@/lib/logs/column-names";
import type { ColumnProfile } from "@/lib/logs/profile-columns";

export interface Edits<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

/** `name` is the field's path in the policy, so that a refusal is shown beside it. */
interface Named {
  name: string;
  label: ReactNode;
  hint?: string;
  optional?: boolean;
}

/** The file's columns, or null when a policy is written with no file at hand. */
export type Columns = ColumnProfile[] | null;

export const profileOf = (columns: Columns, name: string) =>
  columns?.find((column) => columnKey(column.name) === columnKey(name));

export function ColumnField({
  columns,
  value = "",
  onChange,
  optional,
  ...field
}: Named & { columns: Columns; value?: string; onChange: (name: string) => void }) {
  const control = {
    ...field,
    required: !optional,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  if (!columns) return <TextField {...control} value={value} placeholder={optional ? "None" : "Column name"} />;
  const chosen = profileOf(columns, value)?.name ?? value;
  const names = new Set([...columns.map(({ name }) => name), chosen].filter(Boolean));
  return (
    <SelectField
      {...control}
      value={chosen}
      options={[{ value: "", label: optional ? "None" : "Choose a column" }, ...names]}
    />
  );
}

/** NaN while it is empty. It keeps what was typed, so that "0.0" can become "0.05". */
export function NumberField({
  value,
  onChange,
  optional,
  isShare,
  unit,
  ...field
}: Named & Edits<number> & { unit?: string; isShare?: boolean }) {
  const scale = isShare ? 100 : 1;
  const tidy = (number: number) => Number(number.toPrecision(12));
  const read = (text: string) => (text === "" ? NaN : tidy(Number(text) / scale));
  const [typed, setTyped] = useState("");
  const shown = Object.is(read(typed), value) ? typed : Number.isNaN(value) ? "" : String(tidy(value * scale));
  return (
    <TextField
      {...field}
      type="number"
      required={!optional}
      unit={isShare ? "%" : unit}
      value={shown}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(read(target.value));
      }}
    />
  );
}

export function KindChoice<Kind extends string>({
  name,
  label,
  kinds,
  value,
  onChange,
}: Named & Edits<Kind> & { kinds: Record<Kind, [label: string, hint?: string]> }) {
  return (
    <fieldset className="space-y-2.5">
      <legend className="sr-only">{label}</legend>
      {(Object.keys(kinds) as Kind[]).map((kind) => (
        <Checkbox
          key={kind}
          type="radio"
          name={name}
          value={kind}
          label={kinds[kind][0]}
          hint={kinds[kind][1]}
          checked={kind === value}
          onChange={() => onChange(kind)}
        />
      ))}
    </fieldset>
  );
}

/** Rows that can be added and removed. */
export function ListField<Item>({
  value,
  onChange,
  noun,
  blank,
  render,
}: Edits<Item[]> & { noun: string; blank: Item; render: (edits: Edits<Item>, index: number) => ReactNode }) {
  return (
    <div className="space-y-2">
      {value.map((item, index) => (
        <div
          key={index}
          className="flex flex-wrap items-end gap-x-3 gap-y-2 max-sm:border-b max-sm:pb-2 [&>div]:flex-1 max-sm:[&>div]:basis-28"
        >
          {render({ value: item, onChange: (changed) => onChange(value.with(index, changed)) }, index)}
          <Button
            variant="ghost"
            aria-label={`Remove ${noun} ${index + 1}`}
            onClick={() => onChange(value.toSpliced(index, 1))}
          >
            <RiCloseLine aria-hidden />
          </Button>
        </div>
      ))}
      <Button small onClick={() => onChange([...value, blank])}>
        <RiAddLine aria-hidden />
        Add {noun}
      </Button>
    </div>
  );
}

/** A list shows its labels once, above the first row, and says them with each row's number to a screen reader. */
export function rowLabel(text: string, index: number): ReactNode {
  return (
    <span className={index > 0 ? "sr-only" : undefined}>
      {text}
      <span className="sr-only"> {index + 1}</span>
    </span>
  );
}
