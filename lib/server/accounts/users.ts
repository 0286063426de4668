import { Refusal } from "@/lib/refusal";
import type { Transaction } from "../db/client";

export async function readUser(transaction: Transaction, where: { id: string } | { email: string }) {
  const user = await transaction.user.findUnique({ where });
  if (!user) throw new Refusal("not-found", "There is no such account");
  return user;
}

export function hasJoined(user: { passwordHash: string | null; oidcIdentity: string | null }): boolean {
  return user.passwordHash !== null || user.oidcIdentity !== null;
}

/** Signs a person out everywhere but in `keepSessionId`, and voids any link that would set their password. */
export async function endAccess(transaction: Transaction, userId: string, keepSessionId = ""): Promise<void> {
  await transaction.session.deleteMany({ where: { userId, id: { not: keepSessionId } } });
  await transaction.accountLink.deleteMany({ where: { userId } });
}
