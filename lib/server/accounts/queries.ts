import type { Permission, Role } from "@/lib/policy/roles";
import { nowDate } from "../clock";
import { db, type Transaction } from "../db/client";
import { authorize, SYSTEM, type Actor } from "./actor";
import { scopesInForce } from "./authenticate-key";
import { findLink } from "./links";
import { hasJoined, readUser } from "./users";

/** Names for the people, keys and system that events and rows refer to by id. An unknown id names itself. */
export async function actorNames(ids: Iterable<string | null | undefined>): Promise<Record<string, string>> {
  const wanted = [...new Set(ids)].filter((id) => typeof id === "string");
  const query = { where: { id: { in: wanted } }, select: { id: true, name: true } };
  const [users, keys] = await Promise.all([db().user.findMany(query), db().apiKey.findMany(query)]);
  return Object.fromEntries([
    ...wanted.map((id) => [id, id]),
    [SYSTEM.id, SYSTEM.name],
    ...users.map(({ id, name }) => [id, name]),
    ...keys.map(({ id, name }) => [id, `${name} (API key)`]),
  ]);
}

export async function hasAccounts(): Promise<boolean> {
  return (await db().user.count()) > 0;
}

export async function isDemo(): Promise<boolean> {
  return (await db().setting.count({ where: { name: "demo" } })) > 0;
}

/**
 * Whether either person has held a link that set the other's password. If so, Floorline cannot tell that their two
 * accounts are two people, and a review says so.
 */
export async function sharedAccess(reader: Transaction, oneId: string, otherId: string): Promise<boolean> {
  const eitherWay = [
    { id: oneId, vouchedBy: { has: otherId } },
    { id: otherId, vouchedBy: { has: oneId } },
  ];
  return (await reader.user.count({ where: { OR: eitherWay } })) > 0;
}

export type Person = Awaited<ReturnType<typeof readAccount>>;

function describePerson(user: Awaited<ReturnType<typeof readUser>>) {
  const { id, name, email, vouchedBy, signedInAt } = user;
  return {
    id,
    name,
    email,
    vouchedBy,
    signedInAt,
    roles: user.roles as Role[],
    status: user.disabledAt ? ("disabled" as const) : hasJoined(user) ? ("active" as const) : ("invited" as const),
    hasPassword: user.passwordHash !== null,
    hasSingleSignOn: user.oidcIdentity !== null,
  };
}

export async function readAccount(actor: Actor) {
  return describePerson(await readUser(db(), { id: actor.id }));
}

export async function listPeople(actor: Actor) {
  authorize(actor, "audit.read");
  const users = await db().user.findMany({
    orderBy: [{ disabledAt: { sort: "desc", nulls: "first" } }, { name: "asc" }, { id: "asc" }],
    include: { links: { where: { expiresAt: { gt: nowDate() } } } },
  });
  return users.map((user) => ({ ...describePerson(user), linkExpiresAt: user.links.at(0)?.expiresAt }));
}

export async function listApiKeys(actor: Actor) {
  authorize(actor, "audit.read");
  const keys = await db().apiKey.findMany({
    orderBy: [{ revokedAt: { sort: "desc", nulls: "first" } }, { createdAt: "desc" }],
    include: { owner: true },
    omit: { keyHash: true },
  });
  return keys.map(({ owner, ...key }) => ({
    ...key,
    scopes: key.scopes as Permission[],
    scopesInForce: scopesInForce({ ...key, ownerRoles: owner.roles, ownerDisabled: owner.disabledAt !== null }),
    owner: { name: owner.name, disabled: owner.disabledAt !== null },
  }));
}

/** What a one-time link is for, or null if it no longer works. */
export async function describeLink(token: string) {
  const link = await findLink(token);
  if (!link) return null;
  if (!link.user) return { purpose: "first-admin" } as const;
  return { purpose: hasJoined(link.user) ? "reset" : "invitation", email: link.user.email } as const;
}
