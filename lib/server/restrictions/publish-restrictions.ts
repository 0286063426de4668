import { z } from "zod";
import { Refusal } from "@/lib/refusal";
import type { Actor } from "../accounts/actor";
import type { Transaction } from "../db/client";
import { changeDeployment } from "../deployments/change-deployment";
import { restrictionsFor } from "./queries";

/** From 1970 to the end of 9999, which is what both the database and the screens can hold. */
export const momentSchema = z
  .int()
  .min(0, "Give a time after 1970")
  .max(253_402_300_799_000, "Give a time before the year 10000");

export function checkPeriod({ fromMs, untilMs }: { fromMs: number; untilMs: number | null }): void {
  if (untilMs !== null && untilMs <= fromMs) throw new Refusal("invalid", "The end must be after the start", "until");
}

/** Writes the restrictions into the stream of one product's deployment, or of all, so they hold from the next quote. */
export async function publishRestrictions(transaction: Transaction, actor: Actor, productId?: string): Promise<void> {
  for (const deployment of await transaction.deployment.findMany({
    where: { productId },
    orderBy: { streamId: "asc" },
  })) {
    const restrictions = await restrictionsFor(transaction, deployment.productId);
    await changeDeployment(transaction, deployment.streamId, ({ status }) =>
      status === "retired" ? [] : [{ type: "restricted", actor: actor.id, restrictions }],
    );
  }
}
