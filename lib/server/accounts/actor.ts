import type { EventActor } from "@/lib/ledger/governance-event";
import { isGranted, PERMISSION_LABELS, type Permission, type Role } from "@/lib/policy/roles";
import { Refusal } from "@/lib/refusal";

export type Actor =
  | { kind: "user"; id: string; name: string; roles: Role[] }
  /** `ownerId` is the person who made the key, and who answers for what it requests. */
  | { kind: "key"; id: string; name: string; scopes: Permission[]; ownerId: string }
  | { kind: "system"; id: "system"; name: string };

export type UserActor = Extract<Actor, { kind: "user" }>;
export type KeyActor = Extract<Actor, { kind: "key" }>;

export function userActor(user: { id: string; name: string; roles: string[] }): UserActor {
  return { kind: "user", id: user.id, name: user.name, roles: user.roles as Role[] };
}

/** Floorline itself, acting on a schedule or a health check. */
export const SYSTEM: Actor = { kind: "system", id: "system", name: "Floorline" };

export function can(actor: Actor, permission: Permission): boolean {
  if (actor.kind === "user") return actor.roles.some((role) => isGranted(permission, role));
  if (actor.kind === "key") return isGranted(permission, "key") && actor.scopes.includes(permission);
  return !permission.endsWith(".review");
}

export function authorize(actor: Actor, permission: Permission): void {
  if (can(actor, permission)) return;
  if (actor.kind === "key") throw new Refusal("forbidden", `This API key does not have the ${permission} permission`);
  const action = PERMISSION_LABELS[permission].replace(/^./, (initial) => initial.toLowerCase());
  throw new Refusal("forbidden", `Your role does not have permission to ${action}`);
}

export function eventActor(actor: Actor): EventActor {
  const roles = actor.kind === "user" ? actor.roles : actor.kind === "key" ? actor.scopes : [];
  return { kind: actor.kind, id: actor.id, roles };
}
