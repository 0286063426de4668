import { Section } from "@/app/_components";
import { formatNumber, formatPercent, formatTime, signedMoney } from "@/lib/format";
import type { Span } from "@/lib/monitor/time-axis";
import { EffectBars } from "./effect-bars";
import type { View } from "./view";

export function RevenueChange({ view }: { view: View }) {
  const { money, product, timeZone } = view;
  const { change } = view.report;
  const title = "Why revenue changed";
  if (!change) return <Section title={title} description="This needs settled quotes in two periods to compare." />;
  const { earlier, later, factors } = change;
  const period = ({ fromMs, untilMs }: Span) =>
    [fromMs, untilMs].map((atMs) => formatTime(atMs, timeZone, "hour")).join(" to ");
  const looks = {
    traffic: { label: "Traffic", format: (quotes: number) => `${formatNumber(quotes)} quotes` },
    conversion: { label: "Conversion", format: (share: number) => formatPercent(share) },
    price: { label: "Price paid", format: money },
  };
  const bars = factors.map(({ factor, before, after, effectMinor }) => ({
    label: looks[factor].label,
    note: `${looks[factor].format(before)} → ${looks[factor].format(after)}`,
    valueMinor: effectMinor,
    text: signedMoney(effectMinor, product.currency),
  }));
  const changeMinor = later.revenueMinor - earlier.revenueMinor;
  return (
    <Section
      title={title}
      description={`Settled revenue ${changeMinor < 0 ? "fell" : "rose"} by ${money(Math.abs(changeMinor))}, from ${money(earlier.revenueMinor)} to ${money(later.revenueMinor)}.`}
    >
      <EffectBars bars={bars} />
      <p className="text-xs text-muted">
        {period(later)}, against {period(earlier)} ({timeZone}).
      </p>
    </Section>
  );
}
