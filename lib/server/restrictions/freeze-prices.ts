import { z } from "zod";
import { highestBaselineMinor } from "@/lib/engine/baseline";
import { priceMinorSchema } from "@/lib/engine/money";
import { freezeSchema } from "@/lib/engine/restrictions";
import { formatMoney } from "@/lib/format";
import { parseInput } from "@/lib/parse-input";
import { allowedCorridor } from "@/lib/policy/gates/price-gates";
import { reasonSchema } from "@/lib/policy/reason";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { now, nowDate } from "../clock";
import { readPolicy } from "../policies/queries";
import { readProduct } from "../products/queries";
import { governed } from "../streams/governance";
import { checkPeriod, momentSchema, publishRestrictions } from "./publish-restrictions";

export const newFreezeSchema = z.strictObject({
  productKey: z.string(),
  kind: freezeSchema.shape.kind,
  priceMinor: priceMinorSchema.min(1, "The price must be above zero"),
  fromMs: momentSchema.optional().describe("Now, unless given"),
  untilMs: momentSchema.nullable().default(null).describe("Null lasts until it is lifted"),
  reason: reasonSchema,
});

/** For its period the learner is set aside, and open quotes above the price are voided and quoted again. */
export async function createFreeze(actor: Actor, input: z.input<typeof newFreezeSchema>): Promise<{ id: string }> {
  authorize(actor, "restrictions.write");
  const { productKey, kind, priceMinor, untilMs, reason, ...given } = parseInput(newFreezeSchema, input);
  // The record must not say that prices were frozen before they were.
  const fromMs = Math.max(given.fromMs ?? 0, now());
  if (untilMs !== null && untilMs <= now()) throw new Refusal("invalid", "The end is in the past", "until");
  checkPeriod({ fromMs, untilMs });
  return governed(actor, async (transaction, record) => {
    const { id: productId, currency, baseline } = await readProduct(productKey, transaction);
    // One person sets a freeze, so a pin must not be a way round the limit on what customers are charged.
    const anchorMinor = highestBaselineMinor(baseline);
    const { highestMinor } = allowedCorridor(anchorMinor, anchorMinor, (await readPolicy(transaction)).policy);
    if (kind === "pin" && priceMinor > highestMinor) {
      throw new Refusal("invalid", `Policy allows no price above ${formatMoney(highestMinor, currency)}`, "priceMinor");
    }
    const period = { from: new Date(fromMs), until: untilMs === null ? null : new Date(untilMs) };
    const { id } = await transaction.freeze.create({
      data: { productId, kind, priceMinor, reason, createdBy: actor.id, ...period },
    });
    await record("freeze.created", `freeze:${id}`, { productKey, kind, priceMinor, currency, fromMs, untilMs, reason });
    await publishRestrictions(transaction, actor, productId);
    return { id };
  });
}

export const liftFreezeSchema = z.object({ id: z.string(), reason: reasonSchema });

export async function liftFreeze(actor: Actor, input: z.input<typeof liftFreezeSchema>): Promise<void> {
  authorize(actor, "restrictions.write");
  const { id, reason } = parseInput(liftFreezeSchema, input);
  await governed(actor, async (transaction, record) => {
    const freeze = await transaction.freeze.findUnique({ where: { id } });
    if (!freeze) throw new Refusal("not-found", "There is no such freeze");
    if (freeze.liftedAt || (freeze.until && freeze.until <= nowDate()))
      throw new Refusal("conflict", "This freeze has already ended");
    await transaction.freeze.update({ where: { id }, data: { liftedBy: actor.id, liftedAt: nowDate() } });
    const { key: productKey } = await transaction.product.findUniqueOrThrow({ where: { id: freeze.productId } });
    await record("freeze.lifted", `freeze:${id}`, { productKey, reason });
    await publishRestrictions(transaction, actor, freeze.productId);
  });
}
