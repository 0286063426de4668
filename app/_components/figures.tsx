import type { ReactNode } from "react";

export function Stats({ children }: { children: ReactNode }) {
  return <dl className="flex flex-wrap gap-3">{children}</dl>;
}

/** Goes inside `Stats`. It widens rather than break a long figure. */
export function Stat({ label, value, hint }: { label: ReactNode; value: ReactNode; hint?: ReactNode }) {
  return (
    <div className="max-w-full flex-1 basis-36 break-inside-avoid rounded-lg border bg-surface p-4">
      <dt className="text-muted">{label}</dt>
      <dd className="mt-1 text-lg font-semibold tabular-nums tracking-tight sm:text-2xl">{value}</dd>
      {hint && <dd className="mt-1 text-xs text-muted">{hint}</dd>}
    </div>
  );
}

export interface Fact {
  label: string;
  value: ReactNode;
  hint?: ReactNode;
}

/** Labels and their values. Items that are false or null are left out. */
export function Facts({ items }: { items: (Fact | false | null | undefined)[] }) {
  return (
    <dl className="divide-y">
      {items.map(
        (fact, index) =>
          fact && (
            <div
              key={index}
              className="grid grid-cols-[minmax(0,min(34%,16rem))_minmax(0,1fr)] gap-x-4 py-2 first:pt-0 last:pb-0"
            >
              <dt className="text-muted">{fact.label}</dt>
              <dd>
                {fact.value}
                {fact.hint && <div className="text-xs text-muted">{fact.hint}</div>}
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

const METER_COLORS = { info: "bg-accent", good: "bg-good", warn: "bg-warn", bad: "bg-bad" };

/** A bar filled to `share`, from 0 to 1. Write the figure beside it. */
export function Meter({
  share,
  label,
  tone = "info",
}: {
  share: number;
  label: string;
  tone?: keyof typeof METER_COLORS;
}) {
  const percent = Math.round(Math.min(1, Math.max(0, share || 0)) * 100);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="h-1.5 overflow-hidden rounded-full bg-line"
    >
      <div
        className={`h-full rounded-full transition-[width] ${METER_COLORS[tone]}`}
        style={{ width: `${percent}%` }}
      />
    </div>
  );
}
