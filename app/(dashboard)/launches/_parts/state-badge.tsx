import { Badge, type Tone } from "@/app/_components";
import { LAUNCH_STATE_LABELS, type LaunchState } from "@/lib/policy/launch-state";

const TONES: Partial<Record<LaunchState, Tone>> = {
  blocked: "bad",
  objected: "warn",
  "in-review": "info",
  "awaiting-acceptance": "info",
  approved: "good",
  running: "good",
  stopped: "warn",
};

export function StateBadge({ state }: { state: LaunchState }) {
  return <Badge tone={TONES[state]}>{LAUNCH_STATE_LABELS[state]}</Badge>;
}
