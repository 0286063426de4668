interface Bar {
  label: string;
  note: string;
  valueMinor: number;
  text: string;
  hint?: string;
}

/** Amounts of either sign, drawn from a centre line. */
export function EffectBars({ bars }: { bars: Bar[] }) {
  const largest = Math.max(1, ...bars.map(({ valueMinor }) => Math.abs(valueMinor)));
  return (
    <ul className="divide-y">
      {bars.map(({ label, note, valueMinor, text, hint }) => (
        <li
          key={label}
          className="grid grid-cols-[minmax(0,2fr)_minmax(0,1.5fr)_6.5rem] items-center gap-3 py-1.5 first:pt-0 last:pb-0"
        >
          <div>
            <div className="font-medium">{label}</div>
            <div className="text-xs text-muted">{note}</div>
          </div>
          <div aria-hidden className="relative h-5">
            <div className="absolute inset-y-0 left-1/2 border-l border-line-strong" />
            <div
              className={`absolute inset-y-1 ${valueMinor < 0 ? "right-1/2 rounded-l-sm bg-chart-amber" : "left-1/2 rounded-r-sm bg-chart-blue"}`}
              style={{ width: `${(50 * Math.abs(valueMinor)) / largest}%` }}
            />
          </div>
          <div className="text-right tabular-nums">
            <div className="font-medium">{text}</div>
            {hint && <div className="text-xs text-muted">{hint}</div>}
          </div>
        </li>
      ))}
    </ul>
  );
}
