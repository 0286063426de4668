/** Why a customer saw a price, in the order that screens list them. */
export const REASON_LABELS = {
  learned: "Learned",
  random: "Randomized",
  forced: "Forced baseline",
  holdout: "Holdout",
  "outside-ramp": "Outside the ramp",
  shadow: "Shadow",
  stopped: "Stopped",
  frozen: "Frozen",
  jurisdiction: "Jurisdiction",
  "opt-out": "Opted out",
  "unusable-context": "Unusable context",
  collecting: "Collecting data",
} as const;

export type Reason = keyof typeof REASON_LABELS;
export const REASONS = Object.keys(REASON_LABELS) as [Reason, ...Reason[]];
