import type { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { governed } from "../streams/governance";
import { authorize, type Actor } from "./actor";
import { addUser } from "./create-user";
import { issueLink, LINK_LIFETIME_MS } from "./links";
import { newUserSchema } from "./schemas";

/** There is no mail server, so the admin passes the link on. */
export async function inviteUser(
  actor: Actor,
  input: z.input<typeof newUserSchema>,
): Promise<{ id: string; link: string }> {
  authorize(actor, "installation.manage");
  const person = parseInput(newUserSchema, input);
  return governed(actor, async (transaction, record) => {
    const { id } = await addUser(transaction, record, { ...person, passwordHash: null });
    await record("user.link-issued", `user:${id}`, { purpose: "invitation", roles: person.roles });
    const link = await issueLink(transaction, {
      userId: id,
      issuedBy: actor.id,
      lifetimeMs: LINK_LIFETIME_MS.invitation,
    });
    return { id, link };
  });
}
