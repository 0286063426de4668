import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { reasonSchema } from "@/lib/policy/reason";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import type { Transaction } from "../db/client";
import { changeDeployment } from "../deployments/change-deployment";
import { governed, type Recorder } from "../streams/governance";
import { endLaunch } from "./launch-events";

const inputSchema = z.object({ productKey: z.string(), cause: reasonSchema });
type Input = z.input<typeof inputSchema>;

/** Reads no gate, certificate or policy, so that nothing wrong with those can get in the way of a stop. */
async function halt(
  transaction: Transaction,
  record: Recorder,
  actor: Actor,
  type: "stopped" | "retired",
  input: Input,
) {
  const { productKey, cause } = input;
  const product = await transaction.product.findUnique({
    where: { key: productKey },
    select: { id: true, deployment: true },
  });
  if (!product) throw new Refusal("not-found", `There is no product with the key "${productKey}"`);
  if (!product.deployment) throw new Refusal("conflict", "This product has no started launch");
  const { streamId } = product.deployment;
  const events = await changeDeployment(transaction, streamId, [{ type, actor: actor.id, cause }]);
  const revision = await transaction.revision.findFirst({
    where: { launch: { productId: product.id, startedAt: { not: null } } },
    orderBy: [{ launch: { number: "desc" } }, { number: "desc" }],
    select: { launchId: true, hash: true },
  });
  const reference = { productKey, launchId: revision?.launchId, revisionHash: revision?.hash };
  const { seq } = events[events.length - 1];
  const event = await record(`deployment.${type}`, `product:${productKey}`, { ...reference, streamId, seq, cause });
  if (revision) await endLaunch(transaction, revision.launchId, type, event, cause);
}

/** From the next quote, everyone gets the baseline. Resuming takes a new launch and its approval. */
export async function stopDeployment(actor: Actor, input: Input): Promise<void> {
  authorize(actor, "deployments.stop");
  const parsed = parseInput(inputSchema, input);
  await governed(actor, (transaction, record) => halt(transaction, record, actor, "stopped", parsed));
}

/** Stops everything that is running, all or none, and returns the products' keys. */
export async function stopAllDeployments(actor: Actor, input: Pick<Input, "cause">): Promise<string[]> {
  authorize(actor, "deployments.stop");
  const { cause } = parseInput(inputSchema.pick({ cause: true }), input);
  return governed(actor, async (transaction, record) => {
    const running = await transaction.product.findMany({
      where: { launches: { some: { status: "running" } } },
      select: { key: true },
      orderBy: { key: "asc" },
    });
    for (const { key } of running) await halt(transaction, record, actor, "stopped", { productKey: key, cause });
    return running.map(({ key }) => key);
  });
}

/** Quotes are refused from then on, so the shop uses its own prices. The trail stays, and a new launch can follow. */
export async function retireDeployment(actor: Actor, input: Input): Promise<void> {
  authorize(actor, "deployments.maintain");
  const parsed = parseInput(inputSchema, input);
  await governed(actor, (transaction, record) => halt(transaction, record, actor, "retired", parsed));
}
