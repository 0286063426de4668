"use client";

import { useState } from "react";
import { FieldRow, SelectField, TextField } from "@/app/_components";
import type { Feature } from "@/lib/engine/features";
import type { DeclaredBaseline } from "@/lib/logs/policy-baseline";
import {
  ColumnField,
  KindChoice,
  ListField,
  NumberField,
  profileOf,
  rowLabel,
  type Columns,
  type Edits,
} from "./inputs";

type Of<Kind> = Extract<DeclaredBaseline, { kind: Kind }>;
interface Context {
  currency: string;
  features: Feature[];
  /** Left out when editing a product, which has no columns. */
  columns?: Columns;
}

const KINDS: Record<DeclaredBaseline["kind"], [string, string?]> = {
  constant: ["One price for everyone"],
  table: ["A price for each group", "Such as one for each region or plan."],
  linear: ["A formula", "A base price, plus an amount for each unit of some features."],
  column: ["Worked out elsewhere", "The log has each offer's baseline price, and checkout will send it too."],
};

function tableFor(feature: Feature | undefined, price: number, columns?: Columns): Of<"table"> {
  const levels =
    feature?.type === "boolean" ? ["true", "false"] : (profileOf(columns ?? null, feature?.name ?? "")?.levels ?? []);
  return {
    kind: "table",
    feature: feature?.name ?? "",
    prices: Object.fromEntries(levels.filter(Boolean).map((level) => [level, price])),
  };
}

export function BaselineFields({ value, onChange, currency, features, columns }: Edits<DeclaredBaseline> & Context) {
  const groups = features.filter(({ type }) => type !== "number");
  const price = value.kind === "constant" ? value.price : NaN;
  const [drafts, setDrafts] = useState<Partial<Record<DeclaredBaseline["kind"], DeclaredBaseline>>>({});
  const fresh = {
    constant: { kind: "constant", price },
    table: tableFor(groups[0], price, columns),
    linear: { kind: "linear", intercept: price, slopes: {}, highest: NaN },
    column: { kind: "column", column: columns === undefined ? "baseline_price" : "", highest: NaN },
  } as const;
  const switchTo = (kind: DeclaredBaseline["kind"]) => {
    setDrafts({ ...drafts, [value.kind]: value });
    onChange(drafts[kind] ?? fresh[kind]);
  };

  return (
    <>
      <KindChoice name="baseline.kind" label="Kind of baseline" kinds={KINDS} value={value.kind} onChange={switchTo} />
      <div className="max-w-xl space-y-4">
        {value.kind === "constant" && (
          <NumberField
            name="baseline.price"
            label="Baseline price"
            unit={currency}
            value={value.price}
            onChange={(changed) => onChange({ ...value, price: changed })}
          />
        )}
        {value.kind === "table" && (
          <>
            <SelectField
              name="baseline.feature"
              label="Grouped by"
              required
              hint="A category or yes-or-no feature."
              value={value.feature}
              options={[{ value: "", label: "Choose a feature" }, ...groups.map(({ name }) => name)]}
              onChange={({ target }) =>
                onChange(
                  tableFor(
                    groups.find(({ name }) => name === target.value),
                    NaN,
                    columns,
                  ),
                )
              }
            />
            <PriceTable key={value.feature} value={value} onChange={onChange} currency={currency} />
          </>
        )}
        {value.kind === "linear" && (
          <Formula value={value} onChange={onChange} currency={currency} features={features} />
        )}
        {value.kind === "column" && columns !== undefined && (
          <ColumnField
            name="baseline.column"
            label="Baseline price column"
            columns={columns}
            value={value.column}
            onChange={(column) => onChange({ ...value, column })}
          />
        )}
        {"highest" in value && (
          <NumberField
            name="baseline.highest"
            label="Highest baseline price"
            unit={currency}
            hint="The most that the rule can ever give. A higher one is refused, in the log and at checkout."
            value={value.highest}
            onChange={(highest) => onChange({ ...value, highest })}
          />
        )}
      </div>
    </>
  );
}

/** Rows are kept as a list, since two of them may have the same level while one is being typed. */
function PriceTable({ value, onChange, currency }: Edits<Of<"table">> & { currency: string }) {
  const [rows, setRows] = useState(Object.entries(value.prices));
  const change = (changed: [string, number][]) => {
    setRows(changed);
    onChange({ ...value, prices: Object.fromEntries(changed) });
  };
  return (
    <ListField<[string, number]>
      noun="group"
      blank={["", NaN]}
      value={rows}
      onChange={change}
      render={({ value: [level, price], onChange: edit }, index) => (
        <>
          <TextField
            name={`level${index}`}
            label={rowLabel("Group", index)}
            required
            value={level}
            onChange={({ target }) => edit([target.value, price])}
          />
          <NumberField
            name={`levelPrice${index}`}
            label={rowLabel("Baseline price", index)}
            unit={currency}
            value={price}
            onChange={(changed) => edit([level, changed])}
          />
        </>
      )}
    />
  );
}

function Formula({ value, onChange, currency, features }: Edits<Of<"linear">> & Context) {
  const names = features.filter(({ type }) => type !== "category").map(({ name }) => name);
  const slopes = new Map(Object.entries(value.slopes));
  const setSlope = (name: string, slope: number) => {
    const kept = [...slopes.set(name, slope)].filter(
      ([other, amount]) => names.includes(other) && !Number.isNaN(amount),
    );
    onChange({ ...value, slopes: Object.fromEntries(kept) });
  };
  return (
    <FieldRow>
      <NumberField
        name="baseline.intercept"
        label="Base price"
        unit={currency}
        value={value.intercept}
        onChange={(intercept) => onChange({ ...value, intercept })}
      />
      {names.map((name, index) => (
        <NumberField
          key={name}
          name={`slope${index}`}
          label={`Plus, for each unit of ${name}`}
          optional
          unit={currency}
          value={slopes.get(name) ?? NaN}
          onChange={(slope) => setSlope(name, slope)}
        />
      ))}
    </FieldRow>
  );
}

/** For a form that holds nothing else. */
export function BaselineEditor({ initial, ...context }: { initial: DeclaredBaseline } & Context) {
  const [baseline, setBaseline] = useState(initial);
  return (
    <>
      <input type="hidden" name="draft" value={JSON.stringify(baseline)} />
      <BaselineFields value={baseline} onChange={setBaseline} {...context} />
    </>
  );
}
