import { Refusal } from "@/lib/refusal";
import { nowDate } from "../clock";
import { governed } from "../streams/governance";
import { authorize, type Actor } from "./actor";
import { forgetRecentKeys } from "./authenticate-key";

/** Takes effect at once on this instance, and within a second on the others. */
export async function revokeApiKey(actor: Actor, { id }: { id: string }): Promise<void> {
  authorize(actor, "installation.manage");
  await governed(actor, async (transaction, record) => {
    const key = await transaction.apiKey.findUnique({ where: { id } });
    if (!key) throw new Refusal("not-found", "There is no such API key");
    if (key.revokedAt) return;
    await transaction.apiKey.update({ where: { id }, data: { revokedAt: nowDate() } });
    await record("key.revoked", `key:${id}`);
  });
  forgetRecentKeys();
}
