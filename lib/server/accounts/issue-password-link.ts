import { Refusal } from "@/lib/refusal";
import { config } from "../config";
import { governed } from "../streams/governance";
import { authorize, type Actor } from "./actor";
import { issueLink, LINK_LIFETIME_MS } from "./links";
import { hasJoined, readUser } from "./users";

/** A new invitation for someone who has not joined, or else a reset. The old password works until the link is used. */
export async function issuePasswordLink(
  actor: Actor,
  who: { id: string } | { email: string },
): Promise<{ link: string; lifetimeMs: number }> {
  authorize(actor, "installation.manage");
  return governed(actor, async (transaction, record) => {
    const user = await readUser(transaction, who);
    if (user.id === actor.id) throw new Refusal("conflict", "Change your own password under Account");
    if (user.disabledAt) throw new Refusal("conflict", "This account is disabled. Enable it first");
    // A password would let an admin into the account past the identity provider.
    if (actor.kind !== "system" && config().oidc && user.oidcIdentity && !user.passwordHash)
      throw new Refusal("conflict", `This person signs in with ${config().oidc?.name}, so reset their password there`);

    const purpose = hasJoined(user) ? "reset" : "invitation";
    const lifetimeMs = LINK_LIFETIME_MS[purpose];
    await record("user.link-issued", `user:${user.id}`, { purpose, roles: user.roles });
    return { link: await issueLink(transaction, { userId: user.id, issuedBy: actor.id, lifetimeMs }), lifetimeMs };
  });
}
