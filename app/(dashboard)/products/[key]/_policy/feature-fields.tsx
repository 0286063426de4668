"use client";

import type { ReactNode } from "react";
import { Checkbox, SelectField, Table, TextField } from "@/app/_components";
import type { ClassedFeature } from "@/lib/engine/features";
import { formatCount, formatPercent } from "@/lib/format";
import { columnKey } from "@/lib/logs/column-names";
import { CLASS_LABELS, suggestedClass } from "@/lib/logs/feature-classes";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import { policyColumns } from "@/lib/logs/policy-columns";
import type { ColumnProfile } from "@/lib/logs/profile-columns";
import { featureType } from "@/lib/logs/propose-mapping";
import type { PolicyEdits } from "./column-fields";
import { ListField, profileOf, rowLabel, type Edits } from "./inputs";
import { CLASS_CHOICES, TYPE_CHOICES } from "./labels";

type Declared = LoggingPolicy["features"][number];
type Props = PolicyEdits & { known: ClassedFeature[] };
type Part = Edits<Declared> & { label: ReactNode; index: number };

export function FeatureFields(props: Props) {
  const { policy, edit, columns, known } = props;
  if (columns) return <FeatureTable {...props} columns={columns} />;
  return (
    <div className="max-w-3xl p-4 sm:p-5">
      <ListField<Declared>
        noun="feature"
        blank={{ name: "", type: "number" }}
        value={policy.features}
        onChange={(features) => edit({ features })}
        render={(edits, index) => (
          <>
            <TextField
              name={`features.${index}.name`}
              label={rowLabel("Column", index)}
              required
              value={edits.value.name}
              onChange={({ target }) => edits.onChange({ ...edits.value, name: target.value })}
            />
            <TypeField {...edits} index={index} label={rowLabel("Type", index)} />
            <ClassField {...edits} index={index} label={rowLabel("Class", index)} known={known} />
          </>
        )}
      />
    </div>
  );
}

/** Every column that has no other part, to tick or leave. */
function FeatureTable({ policy, edit, columns, known }: Props & { columns: ColumnProfile[] }) {
  const { features } = policy;
  const taken = Object.values(policyColumns(policy)).map((name) => columnKey(name ?? ""));
  const indexOf = (name: string) => features.findIndex((feature) => columnKey(feature.name) === columnKey(name));
  const absent = features
    .filter(({ name }) => !profileOf(columns, name))
    .map(({ name }): ColumnProfile => ({ name, kind: "empty", blankShare: 1, distinct: 0, levels: [] }));
  const rows = [...columns, ...absent].filter(
    ({ name }) => name !== "" && (indexOf(name) >= 0 || !taken.includes(columnKey(name))),
  );

  function toggle(column: ColumnProfile) {
    const name = known.find((feature) => columnKey(feature.name) === columnKey(column.name))?.name ?? column.name;
    const index = indexOf(name);
    edit({
      features:
        index >= 0
          ? features.toSpliced(index, 1)
          : [...features, { name, type: featureType(column), class: suggestedClass(name) }],
    });
  }
  function ifUsed(name: string, what: string, render: (part: Part) => ReactNode) {
    const index = indexOf(name);
    const label = <span className="sr-only">{`${what} of ${name}`}</span>;
    return (
      index >= 0 &&
      render({
        index,
        label,
        value: features[index],
        onChange: (changed) => edit({ features: features.with(index, changed) }),
      })
    );
  }
  return (
    <Table
      label="Columns that could be features"
      rows={rows}
      empty="The file has no other columns. That is fine: the learner then looks for the best single price."
      columns={[
        {
          header: "Use",
          cell: (column, row) => (
            <Checkbox
              name={`use${row}`}
              label={column.name}
              checked={indexOf(column.name) >= 0}
              onChange={() => toggle(column)}
            />
          ),
        },
        {
          header: "In the rows previewed",
          className: "min-w-48",
          cell: (column) => <span className="line-clamp-2 text-xs text-muted">{describeColumn(column)}</span>,
        },
        {
          header: "Type",
          className: "w-40 min-w-36",
          cell: ({ name }) => ifUsed(name, "Type", (part) => <TypeField {...part} />),
        },
        {
          header: "Class",
          className: "w-40 min-w-36",
          cell: ({ name }) => ifUsed(name, "Class", (part) => <ClassField {...part} known={known} />),
        },
      ]}
    />
  );
}

function describeColumn({ name, kind, distinct, levels, blankShare }: ColumnProfile): string {
  if (suggestedClass(name) === "protected") return "Looks like a protected trait, which a launch cannot price on";
  if (kind === "empty") return "No values";
  const examples = levels.filter(Boolean).slice(0, 3).join(" · ");
  return (
    formatCount(distinct, "different value") +
    (examples && `: ${examples}`) +
    (blankShare > 0 ? `; ${formatPercent(blankShare)} blank` : "")
  );
}

function TypeField({ value, onChange, label, index }: Part) {
  const change = (type: string) => onChange({ ...value, type: type as Declared["type"] });
  return (
    <SelectField
      name={`features.${index}.type`}
      label={label}
      options={TYPE_CHOICES}
      value={value.type}
      onChange={({ target }) => change(target.value)}
    />
  );
}

/** A feature that the product already has keeps its class, which is changed on the product's overview. */
function ClassField({ value, onChange, label, index, known }: Part & { known: ClassedFeature[] }) {
  const fixed = known.find(({ name }) => name === value.name)?.class;
  const chosen = fixed ?? value.class ?? suggestedClass(value.name);
  return (
    <SelectField
      name={`features.${index}.class`}
      label={label}
      options={CLASS_CHOICES}
      value={chosen}
      title={fixed ? "Change it on the product's overview" : CLASS_LABELS[chosen].hint}
      disabled={fixed !== undefined}
      onChange={({ target }) => onChange({ ...value, class: target.value as Declared["class"] })}
    />
  );
}
