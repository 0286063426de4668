import { formatMoney } from "@/lib/format";

interface Interval {
  label: string;
  valueMinor: number;
  lowMinor: number;
  highMinor: number;
  figure: string;
}

const ROW = "grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 sm:grid-cols-[11rem_minmax(0,1fr)_10rem]";
const TRACK = "relative order-last col-span-2 h-8 sm:order-none sm:col-span-1";

/** Plain boxes rather than a plot, so that it prints at any width. The first interval is the certificate's. */
export function IntervalChart({
  intervals,
  boundMinor,
  currency,
}: {
  intervals: Interval[];
  boundMinor: number;
  currency: string;
}) {
  const lowest = Math.min(...intervals.map(({ lowMinor }) => lowMinor));
  const span = Math.max(...intervals.map(({ highMinor }) => highMinor)) - lowest || 1;
  const percentAt = (minor: number) => 18 + (76 * (minor - lowest)) / span;
  const at = (minor: number) => ({ left: `${percentAt(minor)}%` });
  return (
    <figure aria-label="Revenue per offer: the estimate, its radius and R̲0">
      {intervals.map(({ label, valueMinor, lowMinor, highMinor, figure }, index) => (
        <div key={label} className={ROW}>
          <span className={index === 0 ? "font-medium" : "text-muted"}>{label}</span>
          <div aria-hidden className={TRACK}>
            <div className="absolute inset-x-0 top-1/2 border-t" />
            <div className="absolute inset-y-0 border-l border-dashed border-chart-blue" style={at(boundMinor)} />
            <div
              className={`absolute top-1/2 -translate-y-1/2 ${index === 0 ? "h-2.5 bg-chart-blue/40" : "h-1 rounded-full bg-chart-gray/50"}`}
              style={{ ...at(lowMinor), width: `${percentAt(highMinor) - percentAt(lowMinor)}%` }}
            />
            <div
              className={`absolute top-1/2 -translate-x-1/2 -translate-y-1/2 rounded-full ${index === 0 ? "size-3.5 bg-chart-blue" : "size-2.5 bg-chart-gray"}`}
              style={at(valueMinor)}
            />
          </div>
          <span className="text-right tabular-nums">{figure}</span>
        </div>
      ))}
      <div className={ROW}>
        <div className={`${TRACK} h-5 sm:col-start-2`}>
          <span
            className="absolute -translate-x-1/2 whitespace-nowrap text-xs font-medium text-accent"
            style={at(boundMinor)}
          >
            R̲0 = {formatMoney(boundMinor, currency)}
          </span>
        </div>
      </div>
    </figure>
  );
}
