import { formatCount, formatMoney } from "@/lib/format";
import { keepRows, type Offers } from "../offers";
import type { Check } from "../report";
import { contradiction } from "../wording";

/** Every row that was not drawn must be at the baseline price. */
export function checkBaselineRows({ table, policy, atBaseline, first, later }: Offers): Check {
  const isStray = (row: number) => !atBaseline[row] && !table.drawn?.[row];
  const strays = [first, later].map((rows) => keepRows(rows, isStray));
  const example = strays[0].at(0) ?? strays[1].at(0);
  if (example === undefined) {
    return {
      name: "Baseline rows are at the baseline price",
      finding: "Every price that was not drawn matches the rule.",
    };
  }
  const [price, expected] = [table.priceMinor, table.baselineMinor].map((prices) =>
    formatMoney(prices[example], policy.currency),
  );
  throw contradiction(
    `the price is neither drawn nor the baseline's on ${formatCount(strays[0].length + strays[1].length, "row")}, ` +
      `such as ${price} where the rule gives ${expected}. Correct the baseline, or declare how those prices were chosen.`,
  );
}
