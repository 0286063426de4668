export interface Check {
  title: string;
  /** A `critical` check means that the promise, or the proof of it, no longer holds. */
  severity: "critical" | "warning";
  /** Whether it always sends the deployment to the baseline, or only if an admin chooses. Null for one that never can. */
  stops: boolean | null;
  advice: string;
}

export const CHECKS = {
  silence: {
    title: "Purchases have stopped arriving",
    severity: "critical",
    stops: true,
    advice:
      "Check that checkout is reporting outcomes. Send the missing purchases, which credit the budget however late they are. Then exclude the outage from learning, and resume.",
  },
  "floor-breach": {
    title: "Revenue fell below the floor",
    severity: "critical",
    stops: true,
    advice:
      "Look for purchases that were never reported, and send them. If none are missing, certify the baseline on a recent log before launching again.",
  },
  "stale-certificate": {
    title: "The baseline earns less than was certified",
    severity: "critical",
    stops: true,
    advice:
      "Demand has fallen, or some purchases go unreported. Issue a certificate from a recent log, and launch again.",
  },
  "expired-certificate": {
    title: "The certificate has expired",
    severity: "critical",
    stops: true,
    advice: "Issue a certificate from a recent log, and launch again.",
  },
  "baseline-changed": {
    title: "The product's baseline has changed",
    severity: "critical",
    stops: true,
    advice: "Change the baseline back and resume, or certify the new one and launch again.",
  },
  "feature-reclassified": {
    title: "A feature is more sensitive than was approved",
    severity: "critical",
    stops: true,
    advice: "Request a new launch, which takes the feature's present class through the gates and the notices.",
  },
  harm: {
    title: "Learned prices earn less than the holdout",
    severity: "warning",
    stops: false,
    advice:
      "The floor still limits the loss. Stop the deployment, or launch again with a different corridor or features.",
  },
  "sample-ratio": {
    title: "The holdout is the wrong size",
    severity: "warning",
    stops: false,
    advice:
      "Do not rely on the lift until this is explained. Check that checkout sends each customer's own stable id, and does not ask again under a new id to get another price.",
  },
  "context-drift": {
    title: "Customers differ from the certified log",
    severity: "warning",
    stops: false,
    advice:
      "Check that checkout sends the feature as the log recorded it. If the customers really have changed, certify a recent log.",
  },
  "low-budget": {
    title: "The budget is low",
    severity: "warning",
    stops: null,
    advice:
      "The gate keeps serving the baseline until the budget recovers. If that takes too long, launch again with more slack (β) or a new certificate, either of which opens a new allowance.",
  },
  "late-purchases": {
    title: "Purchases are overdue",
    severity: "warning",
    stops: null,
    advice: "Check that checkout is reporting outcomes. A quote whose window closes with no report counts as refused.",
  },
  "short-window": {
    title: "Purchases come after their window has closed",
    severity: "warning",
    stops: null,
    advice:
      "If reporting was held up once, exclude that time from learning. If it is usual, report sooner, or lengthen the product's window and launch again.",
  },
  "expiring-certificate": {
    title: "The certificate expires soon",
    severity: "warning",
    stops: null,
    advice: "Issue a certificate from a recent log and have a new launch approved before then.",
  },
  "failed-verification": {
    title: "The audit trail failed verification",
    severity: "critical",
    stops: null,
    advice: "Compare the trail with a checkpoint kept elsewhere, and find out who has write access to the database.",
  },
  "stalled-signer": {
    title: "The audit trail is not being signed",
    severity: "warning",
    stops: null,
    advice: "Events are still recorded, but no checkpoint covers them yet. Read the server's log for the cause.",
  },
  "stalled-job": {
    title: "Background work has stalled",
    severity: "warning",
    stops: null,
    advice: "Read the server's log for the cause. The work carries on by itself once that is mended.",
  },
} as const satisfies Record<string, Check>;

export type CheckKind = keyof typeof CHECKS;
export const CHECK_KINDS = Object.keys(CHECKS) as [CheckKind, ...CheckKind[]];
export const OPTIONALLY_STOPPING_CHECKS = CHECK_KINDS.filter((kind) => CHECKS[kind].stops === false);
/** These void the promise that was approved, so nobody can switch them off. */
export const ALWAYS_STOPPING_CHECKS = CHECK_KINDS.filter((kind) => CHECKS[kind].stops === true);

/** A check that is failing now. */
export interface Finding {
  kind: CheckKind;
  /** What happened, with its figures. It names no customer. */
  message: string;
  /** The time that it concerns, where there is one. */
  fromMs?: number;
  untilMs?: number | null;
}
