import { decode } from "next-auth/jwt";
import { HOUR_MS } from "@/lib/durations";
import { now, nowDate } from "../clock";
import { config } from "../config";
import { db } from "../db/client";
import { secretFor } from "../secrets";
import { userActor, type UserActor } from "./actor";

export const SESSION_MS = 12 * HOUR_MS;

/** Browsers share cookies among a host's ports, so the name tells a demo from the installation beside it. */
export function sessionCookie() {
  const secure = config().publicUrl.startsWith("https:");
  const name = `${secure ? "__Host-" : ""}floorline-${secretFor("cookie-name").slice(0, 8)}`;
  return { name, options: { httpOnly: true, sameSite: "lax", path: "/", secure } as const };
}

/** Returns the session's id, for the cookie. */
export async function startSession(userId: string): Promise<string> {
  await db().session.deleteMany({ where: { expiresAt: { lte: nowDate() } } });
  await db().user.update({ where: { id: userId }, data: { signedInAt: nowDate() } });
  return (await db().session.create({ data: { userId, expiresAt: new Date(now() + SESSION_MS) } })).id;
}

export async function endSession(id: string): Promise<void> {
  await db().session.deleteMany({ where: { id } });
}

/** Who a Cookie header signs in, with the roles that they hold now. Nothing is cached. */
export async function readSession(
  cookies: string | null | undefined,
): Promise<{ id: string; actor: UserActor } | null> {
  const token = new RegExp(`(?:^|; *)${sessionCookie().name}=([^;]+)`).exec(cookies ?? "")?.[1];
  const claims = await decode({ token, secret: secretFor("session") }).catch(() => null);
  if (!claims?.sub) return null;
  const session = await db().session.findFirst({
    where: { id: claims.sub, expiresAt: { gt: nowDate() }, user: { disabledAt: null } },
    include: { user: true },
  });
  return session && { id: session.id, actor: userActor(session.user) };
}
