import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { governed } from "../streams/governance";
import { SYSTEM, type UserActor } from "./actor";
import { addUser } from "./create-user";
import { deadLink, findLink, issueLink, LINK_LIFETIME_MS } from "./links";
import { hashPassword, passwordSchema } from "./passwords";
import { emailSchema, nameSchema } from "./schemas";

const firstAdminSchema = z.object({
  token: z.string(),
  name: nameSchema,
  email: emailSchema,
  password: passwordSchema,
});

/** A one-time link that creates the first admin, or null once there is one. */
export function firstAdminLink(): Promise<string | null> {
  return governed(SYSTEM, async (transaction) => {
    if (await transaction.user.count()) return null;
    return issueLink(transaction, { userId: null, issuedBy: SYSTEM.id, lifetimeMs: LINK_LIFETIME_MS.firstAdmin });
  });
}

export async function createFirstAdmin(input: unknown): Promise<UserActor> {
  const { token, password, ...person } = parseInput(firstAdminSchema, input);
  const link = await findLink(token);
  if (!link || link.user) throw deadLink();
  const passwordHash = await hashPassword(password);
  return governed(SYSTEM, async (transaction, record) => {
    if (await transaction.user.count()) throw deadLink();
    // Every start and every instance printed a link of its own.
    await transaction.accountLink.deleteMany();
    return addUser(transaction, record, { ...person, roles: ["admin"], passwordHash });
  });
}
