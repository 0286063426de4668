import type { Lift } from "@/lib/monitor/lift";

const FILLS = { better: "bg-good", worse: "bg-bad", unclear: "bg-chart-gray" };

/** The interval drawn against zero. Its figures belong beside it, so it is hidden from screen readers. */
export function IntervalBar({ lift }: { lift: Lift }) {
  const reach = 1.1 * Math.max(-lift.lowMinor, lift.highMinor);
  const place = (minor: number) => 50 + (50 * minor) / reach;
  const fill = FILLS[lift.verdict];
  return (
    <div aria-hidden className="relative h-4">
      <div className="absolute inset-x-0 top-1/2 border-t" />
      <div className="absolute inset-y-0 left-1/2 border-l border-line-strong" />
      <div
        className={`absolute inset-y-1 rounded-full opacity-35 ${fill}`}
        style={{ left: `${place(lift.lowMinor)}%`, right: `${100 - place(lift.highMinor)}%` }}
      />
      <div
        className={`absolute top-1 -ml-1 size-2 rounded-full ${fill}`}
        style={{ left: `${place(lift.liftMinor)}%` }}
      />
    </div>
  );
}
