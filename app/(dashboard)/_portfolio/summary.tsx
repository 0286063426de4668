import { toMajor } from "@/lib/engine/money";
import { formatCompact, formatCount, formatNumber } from "@/lib/format";
import type { PortfolioEntry } from "@/lib/server/monitoring/read-portfolio";

/** One sentence on safety and one on gain. Currencies are never added together. */
export function Summary({ products }: { products: PortfolioEntry[] }) {
  const deployed = products.flatMap(({ serving, currency }) =>
    serving && serving.stage !== "retired" ? [{ ...serving, currency }] : [],
  );
  if (deployed.length === 0) return "Every deployment is retired.";
  const below = deployed.filter(({ headroomMinor }) => headroomMinor < 0).length;
  const gains = new Map<string, number>();
  let decided = 0;
  for (const { lift, currency } of deployed) {
    if (!lift || lift.verdict === "unclear") continue;
    decided++;
    gains.set(currency, (gains.get(currency) ?? 0) + lift.liftMinor * lift.treatedCustomers);
  }
  const amounts = [...gains].map(
    ([currency, minor]) =>
      `${formatCompact(toMajor(Math.abs(minor), currency), currency)} ${minor < 0 ? "less" : "more"}`,
  );
  const all = ["The one deployment is above its floor", "Both deployments are above their floors"];
  return (
    <>
      <strong>
        {below > 0
          ? `${formatNumber(below)} of ${formatCount(deployed.length, "deployment")} ${below === 1 ? "is" : "are"} below the floor.`
          : `${all[deployed.length - 1] ?? `All ${formatNumber(deployed.length)} deployments are above their floors`}.`}
      </strong>{" "}
      {decided === 0 ? (
        "It is too early to tell what learned prices earn."
      ) : (
        <>
          On the {decided === 1 ? "product" : formatCount(decided, "product")} with a clear result, learned prices have
          earned about <strong>{new Intl.ListFormat("en").format(amounts)}</strong> than the baseline would have.
        </>
      )}
    </>
  );
}
