import { Stat, Stats, TextLink } from "@/app/_components";
import { formatCount, formatNumber, formatPercent } from "@/lib/format";
import { addUp } from "@/lib/server/monitoring/read-rollups";
import type { View } from "./view";

export function MoneyStats({ view }: { view: View }) {
  const { money, product, report } = view;
  const { total } = report;
  const { unitCostMinor = null } = product;
  const marginMinor =
    unitCostMinor === null ? null : total.revenueMinor - total.refundedMinor - unitCostMinor * total.sales;
  return (
    <Stats>
      <Stat
        label="Revenue"
        value={money(total.revenueMinor)}
        hint={`${formatCount(total.sales, "sale")} from ${formatCount(total.quotes, "quote")}`}
      />
      <Stat
        label="Still open"
        value={formatNumber(total.quotes - total.settled)}
        hint={`Quotes, with ${money(total.revenueMinor - total.settledRevenueMinor)} of sales so far`}
      />
      <Exploration view={view} />
      <Stat
        label="Refunds"
        value={money(total.refundedMinor)}
        hint={
          total.refundedMinor > 0
            ? `${formatPercent(total.refundedMinor / total.revenueMinor)} of revenue`
            : "None reported"
        }
      />
      <Stat
        label="Margin"
        value={marginMinor === null ? "—" : money(marginMinor)}
        hint={
          unitCostMinor === null ? (
            <TextLink href={`/products/${product.key}`}>Give a unit cost</TextLink>
          ) : (
            `After refunds and ${money(unitCostMinor)} a unit`
          )
        }
      />
    </Stats>
  );
}

/** What the random prices would have earned at the average of the learned ones, or of the baseline before there are any. */
function Exploration({ view: { report, money } }: { view: View }) {
  const sumOf = (...reasons: string[]) => addUp(report.reasons.filter(({ reason }) => reasons.includes(reason)));
  const [random, learned] = [sumOf("random"), sumOf("learned")];
  const usual = learned.settled > 0 ? learned : sumOf("collecting", "holdout", "forced", "outside-ramp");
  const label = "Cost of exploration";
  if (random.settled === 0 || usual.settled === 0)
    return <Stat label={label} value="—" hint="No random price to compare yet" />;
  const costMinor = (usual.settledRevenueMinor / usual.settled) * random.settled - random.settledRevenueMinor;
  const against = usual === learned ? "learned ones" : "the baseline";
  return (
    <Stat
      label={label}
      value={money(costMinor)}
      hint={`Estimated: ${formatCount(random.settled, "random price")} against ${against}`}
    />
  );
}
