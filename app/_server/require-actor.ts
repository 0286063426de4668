import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import type { Permission } from "@/lib/policy/roles";
import { authorize, type UserActor } from "@/lib/server/accounts/actor";
import { readSession } from "@/lib/server/accounts/sessions";

/** Read once for each request. */
export const currentSession = cache(async () => {
  const cookies = (await headers()).get("cookie");
  return readSession(cookies);
});

/** Every page calls this itself, because a layout does not run again when the browser moves between its pages. */
export async function requireActor(permission: Permission = "view"): Promise<UserActor> {
  const session = await currentSession();
  if (!session) redirect(`/sign-in?next=${encodeURIComponent((await headers()).get("x-floorline-path") ?? "/")}`);
  authorize(session.actor, permission);
  return session.actor;
}
