import type { Tally } from "./approval";
import { failing, gateRefusal, type GateResult } from "./gates/run-gates";
import { counted } from "./wording";

export const LAUNCH_STATE_LABELS = {
  blocked: "Blocked by a gate",
  objected: "Objected to",
  "in-review": "Awaiting review",
  "awaiting-acceptance": "Awaiting acceptance",
  approved: "Ready to start",
  running: "Running",
  stopped: "Stopped",
  replaced: "Replaced",
  retired: "Retired",
  withdrawn: "Withdrawn",
  superseded: "Superseded",
  expired: "Expired",
} as const;
export type LaunchState = keyof typeof LAUNCH_STATE_LABELS;
export const LAUNCH_STATES = Object.keys(LAUNCH_STATE_LABELS) as [LaunchState, ...LaunchState[]];

const OPEN_STATES = ["blocked", "objected", "in-review", "awaiting-acceptance", "approved"] as const;
type OpenState = (typeof OPEN_STATES)[number];

/** What is stored. An open launch's state is worked out afresh each time, since gates and roles change under it. */
export type LaunchStatus = "open" | Exclude<LaunchState, OpenState>;

export function isOpen(state: LaunchState): state is OpenState {
  return (OPEN_STATES as readonly string[]).includes(state);
}

export function launchState(status: LaunchStatus, gates: GateResult[], tally: Tally): LaunchState {
  if (status !== "open") return status;
  if (failing(gates).length > 0) return "blocked";
  if (tally.objectors.length > 0) return "objected";
  if (tally.approvalsMissing > 0) return "in-review";
  return tally.adjustedBy !== null && tally.acceptedBy === null ? "awaiting-acceptance" : "approved";
}

const CLOSED: Record<Exclude<LaunchStatus, "open">, string> = {
  running: "This launch has already started",
  stopped: "This launch was stopped. Resuming it takes a new request and approval",
  replaced: "This launch was replaced by a later one",
  retired: "This launch was retired",
  withdrawn: "This launch was withdrawn",
  superseded: "This launch was superseded by a newer one that has started",
  expired: "This launch expired before it started. Request it again",
};

export function closedRefusal(state: LaunchState): string | null {
  return isOpen(state) ? null : CLOSED[state];
}

const OBJECTED = "A reviewer's objection stands, and only they can lift it";

export function startRefusal(state: LaunchState, gates: GateResult[], tally: Tally): string | null {
  if (state === "blocked") return gateRefusal(gates);
  if (state === "objected") return OBJECTED;
  if (state === "in-review") return `This revision needs ${counted(tally.approvalsMissing, "more approval")}`;
  if (state === "awaiting-acceptance")
    return "A reviewer changed the terms, and a second person has yet to accept them";
  return closedRefusal(state);
}

export function rampRefusal(state: LaunchState, gates: GateResult[], tally: Tally): string | null {
  if (state !== "running") return closedRefusal(state) ?? "This launch has not started";
  return gateRefusal(gates) ?? (tally.objectors.length > 0 ? OBJECTED : null);
}
