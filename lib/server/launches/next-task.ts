import { failing } from "@/lib/policy/gates/run-gates";
import { can, type Actor } from "../accounts/actor";
import type { AssessedLaunch } from "./assess-launches";
import { whyNotReview } from "./review-launch";
import { mayGrantWaiver, pendingWaiver } from "./waive-gate";

/** What a launch is waiting for from this actor, in a few words, or null if it waits on others. */
export function nextTask(actor: Actor, launch: AssessedLaunch): string | null {
  const { state, tally } = launch;
  const waivers = failing(launch.gates).map((gate) => pendingWaiver(launch, gate));
  if (waivers.some((waiver) => waiver && mayGrantWaiver(actor, waiver, [launch]))) return "Decide on a waiver";
  const requested = tally.requesters.includes(actor.id);
  switch (state) {
    case "blocked":
      return requested && waivers.includes(undefined) ? "Fix the failing gates" : null;
    case "objected": {
      const objectors = launch.reviews.filter(
        (review) => review.kind === "objected" && tally.objectors.includes(review.userId),
      );
      const answered = objectors.at(-1)?.revisionHash !== launch.revision.hash;
      if (answered) return tally.objectors.includes(actor.id) ? "Review the new revision" : null;
      return requested ? "Answer the objection" : null;
    }
    case "in-review":
    case "awaiting-acceptance":
      if (state === "in-review" && whyNotReview(actor, launch, "approved") === null) return "Review it";
      return requested && whyNotReview(actor, launch, "accepted") === null ? "Accept the changed terms" : null;
    case "approved":
      return can(actor, "launches.start") ? "Start it" : null;
    default:
      return null;
  }
}
