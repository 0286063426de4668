"use client";

import { useState } from "react";
import { Checkbox, FieldRow } from "@/app/_components";
import { formatPercent } from "@/lib/format";
import { policyStrata, type LoggingPolicy, type Randomization } from "@/lib/logs/logging-policy";
import { ColumnField, KindChoice, ListField, NumberField, rowLabel, type Columns, type Edits } from "./inputs";

type Kind = Randomization["kind"];
type Of<Chosen extends Kind> = Extract<Randomization, { kind: Chosen }>;
export type Starters = Partial<Record<Kind, Randomization>>;

const KINDS: Record<Kind, [string, string]> = {
  none: ["Everyone saw the baseline price", "This can be certified, but says nothing yet about other prices."],
  arms: ["An A/B test of a few prices", "Chance alone decided who saw which, in fixed shares."],
  uniform: ["Some prices were drawn from a range", "A fixed share of offers got a random price, each equally likely."],
  column: ["The log has each price's probability", "As a bandit or a stratified experiment records it."],
  unknown: [
    "People or rules chose, or I don't know",
    "The chances are estimated from the features, and the certificate allows for their being wrong.",
  ],
};

const FRESH: Record<Kind, Randomization> = {
  none: { kind: "none" },
  arms: { kind: "arms", arms: [0.5, 0.5].map((probability) => ({ price: NaN, probability })) },
  uniform: { kind: "uniform", share: 0.05, low: NaN, high: NaN },
  column: { kind: "column", column: "", estimated: false },
  unknown: { kind: "unknown" },
};

export function RandomizationFields({
  policy,
  onChange,
  columns,
  starters,
}: {
  policy: LoggingPolicy;
  onChange: (value: Randomization) => void;
  columns: Columns;
  starters?: Starters;
}) {
  const { randomization: value, currency } = policy;
  const [drafts, setDrafts] = useState({ ...FRESH, ...starters });
  const switchTo = (kind: Kind) => {
    setDrafts({ ...drafts, [value.kind]: value });
    onChange(drafts[kind]);
  };
  return (
    <>
      <KindChoice
        name="randomization.kind"
        label="How prices were chosen"
        kinds={KINDS}
        value={value.kind}
        onChange={switchTo}
      />
      <div className="max-w-xl space-y-4 empty:hidden">
        {value.kind === "arms" && <Arms value={value} onChange={onChange} currency={currency} />}
        {value.kind === "uniform" && (
          <Uniform value={value} onChange={onChange} currency={currency} columns={columns} />
        )}
        {value.kind === "column" && <Propensity value={value} onChange={onChange} columns={columns} />}
        {(value.kind === "column" || value.kind === "unknown") && (
          <details>
            <summary className="link w-fit cursor-pointer">Groups that were priced separately</summary>
            <p className="my-2 text-muted">
              Each must have had some chance of its baseline price. By default they are the category features.
            </p>
            <ListField<string>
              noun="group column"
              blank=""
              value={policyStrata(policy)}
              onChange={(strata) => onChange({ ...value, strata })}
              render={(edits, index) => (
                <ColumnField
                  name={`stratum${index}`}
                  label={rowLabel("Group column", index)}
                  optional
                  columns={columns}
                  {...edits}
                />
              )}
            />
          </details>
        )}
      </div>
    </>
  );
}

function Arms({ value, onChange, currency }: Edits<Of<"arms">> & { currency: string }) {
  const total = value.arms.reduce((sum, arm) => sum + (arm.probability || 0), 0);
  return (
    <>
      <ListField
        noun="price"
        blank={{ price: NaN, probability: NaN }}
        value={value.arms}
        onChange={(arms) => onChange({ ...value, arms })}
        render={({ value: arm, onChange: edit }, index) => (
          <>
            <NumberField
              name={`randomization.arms.${index}.price`}
              label={rowLabel("Tested price", index)}
              unit={currency}
              value={arm.price}
              onChange={(price) => edit({ ...arm, price })}
            />
            <NumberField
              name={`randomization.arms.${index}.probability`}
              label={rowLabel("Planned share", index)}
              isShare
              value={arm.probability}
              onChange={(probability) => edit({ ...arm, probability })}
            />
          </>
        )}
      />
      <p className="text-xs text-muted">Include the baseline price. The shares add up to {formatPercent(total)}.</p>
    </>
  );
}

function Uniform({
  value,
  onChange,
  currency,
  columns,
}: Edits<Of<"uniform">> & { currency: string; columns: Columns }) {
  return (
    <FieldRow>
      <NumberField
        name="randomization.low"
        label="Lowest draw"
        unit={currency}
        value={value.low}
        onChange={(low) => onChange({ ...value, low })}
      />
      <NumberField
        name="randomization.high"
        label="Highest draw"
        unit={currency}
        value={value.high}
        onChange={(high) => onChange({ ...value, high })}
      />
      <NumberField
        name="randomization.share"
        label="Share drawn (ρ)"
        isShare
        value={value.share}
        onChange={(share) => onChange({ ...value, share })}
      />
      <ColumnField
        name="randomization.flagColumn"
        label="Column that marks a draw"
        optional
        columns={columns}
        value={value.flagColumn}
        onChange={(name) => onChange({ ...value, flagColumn: name || undefined })}
      />
    </FieldRow>
  );
}

function Propensity({ value, onChange, columns }: Edits<Of<"column">> & { columns: Columns }) {
  return (
    <>
      <FieldRow>
        <ColumnField
          name="randomization.column"
          label="Probability column"
          hint="The chance that the row had of the price it got."
          columns={columns}
          value={value.column}
          onChange={(column) => onChange({ ...value, column })}
        />
        <NumberField
          name="randomization.leastChance"
          label="Least chance of the baseline (optional)"
          hint="If every offer is known to have had one, the certificate can be tighter."
          optional
          isShare
          value={value.leastChance ?? NaN}
          onChange={(chance) => onChange({ ...value, leastChance: chance || undefined })}
        />
      </FieldRow>
      <Checkbox
        name="randomization.estimated"
        label="These were estimated afterwards, not recorded at the time"
        checked={value.estimated}
        onChange={({ target }) => onChange({ ...value, estimated: target.checked })}
      />
    </>
  );
}
