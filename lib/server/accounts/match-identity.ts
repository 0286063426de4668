import { db } from "../db/client";
import { governed } from "../streams/governance";
import { userActor } from "./actor";
import { hasJoined } from "./users";

export interface Identity {
  issuer: string;
  subject: string;
  email?: string;
  emailVerified: boolean;
}

/**
 * The account of someone whom the identity provider has signed in. The first time it is found by a verified address,
 * and from then on by subject, because a provider may give an address to someone else. Nobody joins uninvited.
 */
export async function matchIdentity(
  identity: Identity,
): Promise<{ id: string } | { error: "NotInvited" | "Unverified" }> {
  const notInvited = { error: "NotInvited" } as const;
  const oidcIdentity = `${identity.issuer} ${identity.subject}`;
  const known = await db().user.findUnique({ where: { oidcIdentity } });
  if (known) return known.disabledAt ? notInvited : { id: known.id };
  if (!identity.email || !identity.emailVerified) return { error: "Unverified" };

  const where = { email: identity.email.toLowerCase(), disabledAt: null };
  const invited = await db().user.findUnique({ where });
  if (!invited) return notInvited;
  return governed(userActor(invited), async (transaction, record) => {
    const user = await transaction.user.findUnique({ where });
    if (user?.oidcIdentity === oidcIdentity) return { id: user.id };
    if (!user || user.oidcIdentity?.startsWith(`${identity.issuer} `)) return notInvited;
    await transaction.user.update({ where: { id: user.id }, data: { oidcIdentity } });
    await transaction.accountLink.deleteMany({ where: { userId: user.id } });
    await record(hasJoined(user) ? "user.identity-linked" : "user.joined", `user:${user.id}`, {
      issuer: identity.issuer,
    });
    return { id: user.id };
  });
}
