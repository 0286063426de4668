import { Badge, type Tone } from "@/app/_components";
import { coverMinor, nextReserveMinor, type Budget } from "@/lib/engine/budget";
import type { Stage } from "@/lib/engine/counters";
import { formatPercent } from "@/lib/format";

const STAGES: Record<Stage, { label: string; tone: Tone }> = {
  shadow: { label: "Shadow", tone: "info" },
  ramping: { label: "Ramping", tone: "info" },
  live: { label: "Live", tone: "good" },
  stopped: { label: "Stopped", tone: "bad" },
  retired: { label: "Retired", tone: "neutral" },
};

/** Given the promised budget, it also says when that is what keeps the learner from setting prices. */
export function StageBadge({ stage, rampShare, budget }: { stage: Stage; rampShare: number; budget?: Budget }) {
  if ((stage === "live" || stage === "ramping") && budget && coverMinor(budget) < nextReserveMinor(budget))
    return <Badge tone="warn">Held on the baseline</Badge>;
  const { label, tone } = STAGES[stage];
  return <Badge tone={tone}>{stage === "ramping" ? `${label}, ${formatPercent(rampShare)}` : label}</Badge>;
}
