import type { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { nowDate } from "../clock";
import type { Transaction } from "../db/client";
import { governed, type Recorder } from "../streams/governance";
import { userActor, type Actor, type UserActor } from "./actor";
import { hashPassword, passwordSchema } from "./passwords";
import { newUserSchema } from "./schemas";

const inputSchema = newUserSchema.extend({ password: passwordSchema.optional() });

/** Makes a ready account, as the demo needs. People are invited instead, so that nobody else picks their password. */
export async function createUser(actor: Actor, input: z.input<typeof inputSchema>): Promise<UserActor> {
  if (actor.kind !== "system") throw new Refusal("forbidden", "Invite the person instead");
  const { password, ...person } = parseInput(inputSchema, input);
  const passwordHash = password === undefined ? null : await hashPassword(password);
  return governed(actor, (transaction, record) => addUser(transaction, record, { ...person, passwordHash }));
}

export async function addUser(
  transaction: Transaction,
  record: Recorder,
  person: z.output<typeof newUserSchema> & { passwordHash: string | null },
): Promise<UserActor> {
  if (await transaction.user.count({ where: { email: person.email } }))
    throw new Refusal("conflict", "Someone already has this address", "email");
  const user = await transaction.user.create({ data: { ...person, vouchedBy: [], createdAt: nowDate() } });
  await record("user.created", `user:${user.id}`, { roles: user.roles });
  return userActor(user);
}
