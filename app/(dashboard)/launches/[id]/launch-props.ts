import type { Actor } from "@/lib/server/accounts/actor";
import type { AssessedLaunch } from "@/lib/server/launches/assess-launches";

export interface LaunchProps {
  actor: Actor;
  launch: AssessedLaunch;
  /** Of everyone who has had a hand in it, by id. */
  names: Record<string, string>;
}

/** The hidden fields that tie an action to the revision on the screen. */
export function asShown(launch: AssessedLaunch) {
  return { launchId: launch.id, revisionHash: launch.revision.hash };
}
