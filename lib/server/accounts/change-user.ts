import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { nowDate } from "../clock";
import type { Transaction } from "../db/client";
import { governed, type Recorder } from "../streams/governance";
import { authorize, SYSTEM, type Actor, type UserActor } from "./actor";
import { forgetRecentKeys } from "./authenticate-key";
import { nameSchema, rolesSchema } from "./schemas";
import { endAccess, hasJoined, readUser } from "./users";

export const roleChangeSchema = z.object({ id: z.uuid(), roles: rolesSchema });
export const renameSchema = z.object({ name: nameSchema });

export async function changeRoles(actor: Actor, input: z.input<typeof roleChangeSchema>): Promise<void> {
  const { id, roles } = parseInput(roleChangeSchema, input);
  await changeAccess(actor, async (transaction, record) => {
    const before = (await readUser(transaction, { id })).roles;
    if (before.join() === roles.join()) return;
    await transaction.user.update({ where: { id }, data: { roles } });
    await record("user.roles-changed", `user:${id}`, { before, roles });
  });
}

export function disableUser(actor: Actor, { id }: { id: string }): Promise<void> {
  return changeAccess(actor, async (transaction, record) => {
    if ((await readUser(transaction, { id })).disabledAt) return;
    await transaction.user.update({ where: { id }, data: { disabledAt: nowDate() } });
    await endAccess(transaction, id);
    await record("user.disabled", `user:${id}`);
  });
}

export function enableUser(actor: Actor, { id }: { id: string }): Promise<void> {
  return changeAccess(actor, async (transaction, record) => {
    if (!(await readUser(transaction, { id })).disabledAt) return;
    await transaction.user.update({ where: { id }, data: { disabledAt: null } });
    await record("user.enabled", `user:${id}`);
  });
}

export async function renameSelf(actor: UserActor, input: z.input<typeof renameSchema>): Promise<void> {
  const { name } = parseInput(renameSchema, input);
  await governed(actor, async (transaction, record) => {
    const { count } = await transaction.user.updateMany({
      where: { id: actor.id, name: { not: name } },
      data: { name },
    });
    if (count > 0) await record("user.renamed", `user:${actor.id}`);
  });
}

/** Undoes a change that leaves no admin who can sign in. */
async function changeAccess(actor: Actor, change: (transaction: Transaction, record: Recorder) => Promise<void>) {
  authorize(actor, "installation.manage");
  await governed(actor, async (transaction, record) => {
    await change(transaction, record);
    const admins = await transaction.user.findMany({ where: { roles: { has: "admin" }, disabledAt: null } });
    if (!admins.some(hasJoined))
      throw new Refusal("conflict", "This is the last admin. Make someone who has joined an admin first");
    // Otherwise an admin on the way out could come back through a link that they had kept.
    const issuers = [SYSTEM.id, ...admins.map(({ id }) => id)];
    await transaction.accountLink.deleteMany({ where: { issuedBy: { notIn: issuers } } });
  });
  forgetRecentKeys();
}
