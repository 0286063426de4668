import {
  RiCheckboxBlankCircleLine,
  RiDiceLine,
  RiGroupLine,
  RiLineChartLine,
  RiShieldLine,
  RiSnowflakeLine,
  RiStopCircleLine,
  type RemixiconComponentType,
} from "@remixicon/react";
import { REASON_LABELS, type Reason } from "@/lib/engine/reasons";
import type { ChartColor } from "./charts";
import { BADGE_SHAPE } from "./status";

/** A reason has one colour, in badges and in charts. */
export const REASON_COLORS: Record<Reason, ChartColor> = {
  learned: "teal",
  random: "blue",
  collecting: "blue",
  forced: "amber",
  holdout: "violet",
  stopped: "red",
  frozen: "red",
  "outside-ramp": "gray",
  shadow: "gray",
  jurisdiction: "gray",
  "opt-out": "gray",
  "unusable-context": "gray",
};

const ICONS: Partial<Record<Reason, RemixiconComponentType>> = {
  learned: RiLineChartLine,
  random: RiDiceLine,
  collecting: RiDiceLine,
  forced: RiShieldLine,
  holdout: RiGroupLine,
  stopped: RiStopCircleLine,
  frozen: RiSnowflakeLine,
};

export function ReasonBadge({ reason }: { reason: Reason }) {
  const Icon = ICONS[reason] ?? RiCheckboxBlankCircleLine;
  const color = `var(--chart-${REASON_COLORS[reason]})`;
  return (
    <span className={`${BADGE_SHAPE} text-ink`} style={{ background: `rgb(${color} / 0.16)` }}>
      <Icon aria-hidden style={{ color: `rgb(${color})` }} />
      {REASON_LABELS[reason]}
    </span>
  );
}
