import type { Permission } from "@/lib/policy/roles";
import { can, userActor, type Actor } from "../accounts/actor";
import type { Transaction } from "../db/client";

/** Whoever answers for an action, so that nobody is their own second person by way of a key. */
export function personBehind(actor: Actor): string {
  return actor.kind === "key" ? actor.ownerId : actor.id;
}

/** The ids of the people who hold a permission as the client sees it, which under `governed` cannot change. */
export async function peopleWho(client: Transaction): Promise<(permission: Permission) => string[]> {
  const users = await client.user.findMany({ where: { disabledAt: null }, select: { id: true, name: true, roles: true } });
  return (permission) => users.filter((user) => can(userActor(user), permission)).map((user) => user.id);
}
