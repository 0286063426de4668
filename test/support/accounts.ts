import { randomBytes } from "node:crypto";
import { encode } from "next-auth/jwt";
import { KEY_SCOPES, ROLE_LABELS, type Permission, type Role } from "@/lib/policy/roles";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { createApiKey } from "@/lib/server/accounts/create-api-key";
import { createUser } from "@/lib/server/accounts/create-user";
import { hashPassword } from "@/lib/server/accounts/passwords";
import { sessionCookie, startSession } from "@/lib/server/accounts/sessions";
import { db, sql } from "@/lib/server/db/client";
import { secretFor } from "@/lib/server/secrets";

const password = randomBytes(12).toString("hex");
let passwordHash: Promise<string> | undefined;

/** An Actor that also carries `email` and `password`. All share one password, because hashing is slow by design. */
export async function makeUser(roles: Role[] = ["admin"], name: string = ROLE_LABELS[roles[0]]) {
  const email = `${roles[0]}-${randomBytes(3).toString("hex")}@example.com`;
  const actor = await createUser(SYSTEM, { name, email, roles });
  passwordHash ??= hashPassword(password);
  await db().user.update({ where: { id: actor.id }, data: { passwordHash: await passwordHash } });
  return { ...actor, email, password };
}

/** An Actor that also carries `key`, the bearer token. Its owner is a new admin unless given. */
export async function makeKey(scopes: Permission[] = KEY_SCOPES, owner?: { id: string }) {
  const ownerId = (owner ?? (await makeUser())).id;
  const { key, actor } = await createApiKey(SYSTEM, { name: "Checkout", scopes, ownerId });
  return { ...actor, key };
}

/** The Cookie header of a browser that has signed in as this person. */
export async function makeCookie(user: { id: string }): Promise<string> {
  const token = await encode({ token: { sub: await startSession(user.id) }, secret: secretFor("session") });
  return `${sessionCookie().name}=${token}`;
}

export const tokenOf = (link: string) => link.split("/").at(-1)!;

/** The governance events of one subject, such as `user:ID`, oldest first. */
export async function eventsAbout(subject: string) {
  const rows = await sql<{ body: string }>("SELECT body FROM events WHERE stream_id = 0 ORDER BY seq");
  return rows.map(({ body }) => JSON.parse(body)).filter((event) => event.subject === subject);
}
