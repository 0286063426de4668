import { ButtonLink, Callout, FilterBar, TextField } from "@/app/_components";
import { dayOf } from "@/lib/day-range";
import { dayStart } from "@/lib/monitor/time-axis";
import { now } from "@/lib/server/clock";
import type { View } from "./view";
import { ZoneField } from "./zone-field";

interface RangeFilterProps {
  view: View;
  filters: Record<string, string | undefined>;
  problem: string | null;
}

export function RangeFilter({ view, filters, problem }: RangeFilterProps) {
  const { timeZone, product, counters } = view;
  const lastDays = (days: number) => dayOf(dayStart(now(), timeZone, 1 - days), timeZone);
  const presets = [
    { label: "Today", from: lastDays(1) },
    { label: "7 days", from: lastDays(7) },
    { label: "30 days", from: lastDays(30) },
    { label: "Since launch", from: undefined },
    ...(counters.promises.length > 1
      ? [{ label: "All launches", from: dayOf(counters.promises[0].startedAtMs, timeZone) }]
      : []),
  ];
  const current = filters.until ? undefined : presets.find(({ from }) => from === filters.from);
  const href = (from?: string) =>
    `/deployments/${product.key}?${new URLSearchParams({ ...(from && { from }), ...(filters.timeZone && { timeZone }) })}`;
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <FilterBar>
          <TextField name="from" label="From" type="date" defaultValue={filters.from} />
          <TextField name="until" label="To" type="date" defaultValue={filters.until} />
          <TextField name="versus" label="Compare from" type="date" defaultValue={filters.versus} />
          <ZoneField timeZone={timeZone} />
        </FilterBar>
        <nav aria-label="Range" className="flex flex-wrap gap-1 pb-0.5">
          {presets.map((preset) => (
            <ButtonLink
              small
              key={preset.label}
              href={href(preset.from)}
              variant={preset === current ? "secondary" : "ghost"}
              aria-current={preset === current || undefined}
            >
              {preset.label}
            </ButtonLink>
          ))}
        </nav>
      </div>
      {problem && (
        <Callout tone="bad" title="That range cannot be shown, so this is the whole launch">
          {problem}
        </Callout>
      )}
    </div>
  );
}
