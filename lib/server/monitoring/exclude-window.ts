import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { reasonSchema } from "@/lib/policy/reason";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { now } from "../clock";
import { changeDeployment } from "../deployments/change-deployment";
import { readProduct } from "../products/queries";
import { governed } from "../streams/governance";

const exclusionSchema = z.object({
  productKey: z.string(),
  fromMs: z.int().min(0),
  untilMs: z.int().min(0),
  cause: reasonSchema,
});

/** Keeps the quotes made in [fromMs, untilMs) out of training, and unsettled ones from the detectors. The budget still counts them. */
export async function excludeWindow(actor: Actor, input: z.input<typeof exclusionSchema>): Promise<void> {
  authorize(actor, "deployments.maintain");
  const { productKey, fromMs, cause, ...rest } = parseInput(exclusionSchema, input);
  // A window that reached into the future would switch the health checks off.
  const untilMs = Math.min(rest.untilMs, now());
  if (fromMs >= now()) throw new Refusal("invalid", "The window must start in the past", "from");
  if (untilMs <= fromMs) throw new Refusal("invalid", "The window must end after it starts", "until");
  await governed(actor, async (transaction, record) => {
    const product = await readProduct(productKey, transaction);
    const deployment = await transaction.deployment.findUnique({ where: { productId: product.id } });
    if (!deployment) throw new Refusal("conflict", "This product has no started launch");
    const { streamId } = deployment;
    const [{ seq }] = await changeDeployment(transaction, streamId, [
      { type: "excluded", actor: actor.id, fromMs, untilMs, cause },
    ]);
    await record("deployment.excluded", `product:${productKey}`, { productKey, streamId, seq, fromMs, untilMs, cause });
  });
}
