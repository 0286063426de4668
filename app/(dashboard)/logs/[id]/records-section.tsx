import { Badge, FilterBar, Pager, Section, SelectField, Table, TextField, type Column } from "@/app/_components";
import type { FeatureValue } from "@/lib/engine/features";
import { formatMoney, formatNumber } from "@/lib/format";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import { policyLayout } from "@/lib/logs/policy-columns";
import { declaredChance, type PropensityRecord } from "@/lib/logs/propensity-record";
import { parseInput } from "@/lib/parse-input";
import type { Actor } from "@/lib/server/accounts/actor";
import { listRecords, maySeeCustomers, recordFiltersSchema } from "@/lib/server/logs/list-records";

const RECORDS_A_PAGE = 25;
const choices = (labels: Record<string, string>) =>
  Object.entries({ "": "Any", ...labels }).map(([value, label]) => ({ value, label }));

function shown(value: FeatureValue | undefined): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "number" ? formatNumber(value, 4) : (value ?? "—");
}

export async function RecordsSection({
  actor,
  format,
  logId,
  policy,
  query,
}: {
  actor: Actor;
  format: string;
  logId: string;
  policy: LoggingPolicy;
  query: Record<string, string | undefined>;
}) {
  const showsCustomers = maySeeCustomers(actor, format);
  // A colleague's link may carry filters that this person cannot use.
  const withheld = !showsCustomers && { level: undefined };
  const filters = parseInput(recordFiltersSchema, { ...query, ...withheld, limit: RECORDS_A_PAGE });
  const { records, next } = await listRecords(actor, logId, filters);
  const { features, extraStrata } = policyLayout(policy);
  const contexts = showsCustomers ? [...features, ...extraStrata.map((name) => ({ name, type: "category" }))] : [];
  const hasCustomers = policy.customerColumn !== undefined;
  const money = (minor: number) => formatMoney(minor, policy.currency);

  const columns: (Column<PropensityRecord> | false)[] = [
    {
      header: "Record",
      className: "whitespace-nowrap tabular-nums",
      cell: ({ number, erased }) => (
        <>
          {formatNumber(number)} {erased && <Badge icon={false}>Erased</Badge>}
        </>
      ),
    },
    { header: "Price", numeric: true, cell: ({ priceMinor }) => money(priceMinor) },
    { header: "Baseline", numeric: true, cell: ({ baselineMinor }) => money(baselineMinor) },
    policy.randomization.kind !== "unknown" && {
      header: "Propensity",
      numeric: true,
      cell: (record) => formatNumber(declaredChance(record, policy) ?? NaN, 4),
    },
    {
      header: "Outcome",
      cell: ({ bought }) => (bought ? <Badge tone="good">Bought</Badge> : <Badge>Not bought</Badge>),
    },
    hasCustomers && { header: "Offer", cell: ({ first }) => (first === false ? "Later" : "First") },
    ...contexts.map(({ name, type }) => ({
      header: name,
      numeric: type === "number",
      className: "whitespace-nowrap",
      cell: (record: PropensityRecord) => shown(record.features[name]),
    })),
  ];
  return (
    <Section
      title="Propensity records"
      description={`A record's propensity is the chance that it had of getting its price.${showsCustomers ? "" : " Your role does not see customers' features."}`}
      flush
    >
      <div className="border-b p-4 sm:px-5">
        <FilterBar>
          <SelectField
            name="outcome"
            label="Outcome"
            defaultValue={filters.outcome}
            options={choices({ bought: "Bought", refused: "Not bought" })}
          />
          <SelectField
            name="price"
            label="Price"
            defaultValue={filters.price}
            options={choices({ baseline: "The baseline", other: "Another" })}
          />
          {contexts.some(({ type }) => type === "category") && (
            <TextField name="level" label="Category value" defaultValue={filters.level} />
          )}
          {hasCustomers && (
            <SelectField
              name="offer"
              label="Offer"
              defaultValue={filters.offer}
              options={choices({ first: "First", later: "Later" })}
            />
          )}
        </FilterBar>
      </div>
      <Table
        label="Propensity records"
        rows={records}
        rowKey={({ number }) => number}
        columns={columns}
        empty={
          next === null
            ? "No record matches."
            : `No match up to record ${formatNumber(next)}. The next page searches further.`
        }
      />
      <Pager next={next} />
    </Section>
  );
}
