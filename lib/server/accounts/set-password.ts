import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { db } from "../db/client";
import { governed } from "../streams/governance";
import { SYSTEM, userActor, type UserActor } from "./actor";
import { deadLink, findLink } from "./links";
import { hashPassword, passwordMatches, passwordSchema } from "./passwords";
import { forgetGuesses, throttled } from "./throttle";
import { endAccess, hasJoined, readUser } from "./users";

const linkSchema = z.object({ token: z.string(), password: passwordSchema });
export const passwordChangeSchema = z.object({ current: z.string(), password: passwordSchema });

/** Accepts an invitation or finishes a reset. The event names who issued the link, since they could have used it. */
export async function setPasswordByLink(input: unknown): Promise<void> {
  const { token, password } = parseInput(linkSchema, input);
  const person = (await findLink(token))?.user;
  if (!person) throw deadLink();
  const passwordHash = await hashPassword(password);
  await governed(userActor(person), async (transaction, record) => {
    const link = await findLink(token, transaction);
    if (!link?.user) throw deadLink();
    const { user, issuedBy } = link;
    // A link from the server's terminal also frees an account whose single sign-on identity is gone.
    const change =
      issuedBy === SYSTEM.id ? { oidcIdentity: null } : { vouchedBy: [...new Set([...user.vouchedBy, issuedBy])] };
    await transaction.user.update({ where: { id: user.id }, data: { passwordHash, ...change } });
    await endAccess(transaction, user.id);
    await record(hasJoined(user) ? "user.password-reset" : "user.joined", `user:${user.id}`, {
      linkIssuedBy: issuedBy,
    });
  });
  await forgetGuesses(person.email);
}

export async function changePassword(
  actor: UserActor,
  input: z.input<typeof passwordChangeSchema> & { keepSessionId?: string },
): Promise<void> {
  const { current, password } = parseInput(passwordChangeSchema, input);
  const { id, email, passwordHash: before } = await readUser(db(), { id: actor.id });
  const wrong = new Refusal("invalid", "That is not your current password", "current");
  if (!(await throttled(email, `signed in as ${id}`, async () => (await passwordMatches(current, before)) || null)))
    throw wrong;
  const passwordHash = await hashPassword(password);
  await governed(actor, async (transaction, record) => {
    const { count } = await transaction.user.updateMany({
      where: { id, passwordHash: before },
      data: { passwordHash },
    });
    if (count === 0) throw wrong;
    await endAccess(transaction, id, input.keepSessionId);
    await record("user.password-changed", `user:${id}`);
  });
}
