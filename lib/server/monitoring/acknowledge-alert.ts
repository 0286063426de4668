import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { governed } from "../streams/governance";
import { describeAlert } from "./reconcile-alerts";

/** Says that someone has it in hand. It changes no price, and the alert stays open until its cause is gone. */
export async function acknowledgeAlert(actor: Actor, { alertId }: { alertId: string }): Promise<void> {
  authorize(actor, "deployments.stop");
  await governed(actor, async (transaction, record) => {
    const alert = await transaction.alert.findUnique({ where: { id: alertId } });
    if (!alert) throw new Refusal("not-found", "There is no such alert");
    if (alert.acknowledgedAt) return;
    await transaction.alert.update({
      where: { id: alertId },
      data: { acknowledgedAt: nowDate(), acknowledgedBy: actor.id },
    });
    const product = alert.productId ? await transaction.product.findUnique({ where: { id: alert.productId } }) : null;
    await record("alert.acknowledged", `alert:${alertId}`, describeAlert(alert, product?.key ?? null));
  });
}
