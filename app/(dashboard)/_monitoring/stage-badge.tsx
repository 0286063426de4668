import { Badge, type Tone } from "@/app/_components";
import type { Stage } from "@/lib/engine/counters";
import { formatPercent } from "@/lib/format";

const STAGES: Record<Stage, { label: string; tone: Tone }> = {
  shadow: { label: "Shadow", tone: "info" },
  ramping: { label: "Ramping", tone: "info" },
  live: { label: "Live", tone: "good" },
  stopped: { label: "Stopped", tone: "bad" },
  retired: { label: "Retired", tone: "neutral" },
};

export function StageBadge({ stage, rampShare }: { stage: Stage; rampShare: number }) {
  const { label, tone } = STAGES[stage];
  return <Badge tone={tone}>{stage === "ramping" ? `${label}, ${formatPercent(rampShare)}` : label}</Badge>;
}
