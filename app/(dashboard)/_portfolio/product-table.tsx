import { Badge, FilterBar, Pager, Section, Table, TextField, TextLink } from "@/app/_components";
import { formatCompact, formatCount, formatMoney, signedMoney, signedPercent } from "@/lib/format";
import { LAUNCH_STATE_LABELS } from "@/lib/policy/launch-state";
import type { PortfolioEntry } from "@/lib/server/monitoring/read-portfolio";
import { IntervalBar } from "../_monitoring/lift-figures";
import { StageBadge } from "../_monitoring/stage-badge";
import { nextStep, STEPS } from "./first-steps";
import type { Inbox } from "./needs-you";

const PAGE = 25;
const NONE = <span className="text-muted">—</span>;

interface ProductTableProps {
  products: PortfolioEntry[];
  launches: Inbox["launches"];
  filters: Record<string, string | undefined>;
}

function urgency({ criticalAlerts, openAlerts, openLaunches, serving }: PortfolioEntry): number {
  const signs = [criticalAlerts > 0, openAlerts > 0, serving && serving.stage !== "retired", openLaunches > 0, true];
  return signs.findIndex(Boolean);
}

export function ProductTable({ products, launches, filters }: ProductTableProps) {
  const wanted = filters.find?.trim().toLowerCase() ?? "";
  const found = products
    .filter(({ name, key }) => `${name} ${key}`.toLowerCase().includes(wanted))
    .sort((one, other) => urgency(one) - urgency(other));
  const start = found.findIndex(({ key }) => key === filters.after) + 1;
  const rows = found.slice(start, start + PAGE);
  const isLong = products.length > PAGE;
  return (
    <Section
      flush
      title="Products"
      description="Headroom is settled revenue above the promised floor. Lift is revenue per customer against the holdout."
      actions={
        isLong && (
          <FilterBar submit="Find">
            <TextField
              name="find"
              type="search"
              label={<span className="sr-only">Name or key</span>}
              placeholder="Name or key"
              defaultValue={filters.find}
            />
          </FilterBar>
        )
      }
    >
      <Table
        label="Products"
        rows={rows}
        rowKey={({ key }) => key}
        empty="No product has that in its name or key."
        columns={[
          { header: "Product", className: "min-w-40", cell: nameCell },
          {
            header: "State",
            cell: ({ serving }) => (serving ? <StageBadge {...serving} /> : <Badge>Not launched</Badge>),
          },
          { header: "Headroom", numeric: true, cell: headroomCell },
          { header: "Lift", className: "!pl-8", cell: liftCell },
          {
            header: "Alerts",
            cell: ({ key, openAlerts, criticalAlerts }) =>
              openAlerts === 0 ? (
                NONE
              ) : (
                <TextLink href={`/alerts?product=${key}`} className="no-underline">
                  <Badge tone={criticalAlerts > 0 ? "bad" : "warn"}>{formatCount(openAlerts, "alert")}</Badge>
                </TextLink>
              ),
          },
          {
            header: "Next",
            className: "whitespace-nowrap",
            cell: (product) => <Next product={product} launches={launches} />,
          },
        ]}
      />
      <Pager
        next={start + PAGE < found.length ? rows[PAGE - 1].key : null}
        summary={isLong && `${rows.length} of ${formatCount(found.length, "product")}, those with alerts first`}
      />
    </Section>
  );
}

function nameCell({ key, name, serving }: PortfolioEntry) {
  return (
    <>
      <TextLink href={serving ? `/deployments/${key}` : `/products/${key}`}>{name}</TextLink>
      <div className="text-xs text-muted">
        {serving ? `${key} · ${formatCompact(serving.quotes)} ${serving.quotes === 1 ? "quote" : "quotes"}` : key}
      </div>
    </>
  );
}

function headroomCell({ serving, currency }: PortfolioEntry) {
  if (!serving) return NONE;
  const { headroomMinor, reserveMinor } = serving;
  return (
    <>
      <div className={headroomMinor < 0 ? "font-medium text-bad" : "font-medium"}>
        {formatMoney(headroomMinor, currency)}
      </div>
      <div className="text-xs text-muted">
        {headroomMinor < 0 ? "below the floor" : `reserve ${formatMoney(reserveMinor, currency)}`}
      </div>
    </>
  );
}

function liftCell({ serving, currency }: PortfolioEntry) {
  if (!serving) return NONE;
  const { lift } = serving;
  if (!lift || lift.verdict === "unclear") {
    return (
      <span className="whitespace-nowrap text-muted">{serving.hasHoldout ? "Too early to tell" : "No holdout"}</span>
    );
  }
  return (
    <div className="flex items-center gap-3 whitespace-nowrap tabular-nums">
      <div className="min-w-32">
        <div className={`font-medium ${lift.verdict === "better" ? "text-good" : "text-bad"}`}>
          {signedMoney(lift.liftMinor, currency)} ({signedPercent(lift.liftMinor / lift.holdoutMinor)})
        </div>
        <div className="text-xs text-muted">
          {signedMoney(lift.lowMinor, currency)} to {signedMoney(lift.highMinor, currency)}
        </div>
      </div>
      <div className="w-20">
        <IntervalBar lift={lift} />
      </div>
    </div>
  );
}

function Next({ product, launches }: { product: PortfolioEntry; launches: Inbox["launches"] }) {
  const { key, serving } = product;
  const waiting = launches.findLast((launch) => launch.product.key === key && launch.status === "open");
  if (waiting) return <TextLink href={`/launches/${waiting.id}`}>{LAUNCH_STATE_LABELS[waiting.state]}</TextLink>;
  if (serving?.stage === "stopped") return <TextLink href={`/deployments/${key}`}>Resume or retire</TextLink>;
  if (serving && serving.quotes > 0) return NONE;
  const { title, path } = STEPS[nextStep(product)];
  return <TextLink href={`/products/${key}${path}`}>{title}</TextLink>;
}
