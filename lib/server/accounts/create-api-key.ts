import type { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { nowDate } from "../clock";
import { governed } from "../streams/governance";
import { authorize, type Actor, type KeyActor } from "./actor";
import { KEY_PREFIX } from "./authenticate-key";
import { newKeySchema } from "./schemas";
import { hashToken, newToken } from "./tokens";

/** Only the hash is kept, so `key` cannot be shown again. A person owns the keys they make; the system names an owner. */
export async function createApiKey(
  actor: Actor,
  input: z.input<typeof newKeySchema> & { ownerId?: string },
): Promise<{ key: string; actor: KeyActor }> {
  authorize(actor, "installation.manage");
  const { name, scopes } = parseInput(newKeySchema, input);
  const ownerId = actor.kind === "system" ? input.ownerId : actor.id;
  if (!ownerId) throw new Refusal("invalid", "Name the person who answers for this key", "ownerId");
  const key = KEY_PREFIX + newToken();
  return governed(actor, async (transaction, record) => {
    const { id } = await transaction.apiKey.create({
      data: { name, scopes, ownerId, keyHash: hashToken(key), ending: key.slice(-4), createdAt: nowDate() },
    });
    await record("key.created", `key:${id}`, { scopes, ownerId });
    return { key, actor: { kind: "key", id, name, scopes, ownerId } };
  });
}
