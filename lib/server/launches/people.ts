import type { Permission } from "@/lib/policy/roles";
import { can, userActor, type Actor } from "../accounts/actor";
import { sharedAccess } from "../accounts/queries";
import type { Transaction } from "../db/client";

/** Whoever answers for an action, so that nobody is their own second person by way of a key. */
export function personBehind(actor: Actor): string {
  return actor.kind === "key" ? actor.ownerId : actor.id;
}

/** The ids of the people who hold a permission as the client sees it, which under `governed` cannot change. */
export async function peopleWho(client: Transaction): Promise<(permission: Permission) => string[]> {
  const users = await client.user.findMany({
    where: { disabledAt: null },
    select: { id: true, name: true, roles: true },
  });
  return (permission) => users.filter((user) => can(userActor(user), permission)).map((user) => user.id);
}

/** Whether a second person may not be one, because they and one of the first have held each other's sign-in link. */
export async function sharesAccess(client: Transaction, secondId: string, firstIds: string[]): Promise<boolean> {
  for (const id of new Set(firstIds)) if (id !== secondId && (await sharedAccess(client, id, secondId))) return true;
  return false;
}
