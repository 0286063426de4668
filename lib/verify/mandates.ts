import { z } from "zod";
import type { Change, DeploymentEvent } from "@/lib/engine/events";
import { freezeSchema, type Freeze } from "@/lib/engine/restrictions";
import { canonicalJson } from "@/lib/ledger/canonical";
import type { GovernanceEvent } from "@/lib/ledger/governance-event";
import { fail } from "./report";

/** The governance events that order a change in a deployment's stream, each with the type of that change. */
export const ORDERS = new Map([
  ["launch.started", "started"],
  ["launch.ramped", "ramped"],
  ["deployment.stopped", "stopped"],
  ["deployment.retired", "retired"],
]);
const orderSchema = z.object({
  productKey: z.string(),
  revisionHash: z.string().optional(),
  streamId: z.int(),
  seq: z.int(),
});

/** What the governance stream told deployments to do. */
export interface Mandates {
  /** Changes that no deployment's stream has yet shown, by `stream:seq`. */
  owed: Map<string, z.infer<typeof orderSchema> & { type: string }>;
  /** Every freeze that was set, as `freezeText` gives it. */
  freezes: Set<string>;
}

export function emptyMandates(): Mandates {
  return { owed: new Map(), freezes: new Set() };
}

export function readMandate(mandates: Mandates, event: GovernanceEvent): void {
  const type = ORDERS.get(event.type);
  if (type) {
    const order = orderSchema.parse(event.data);
    mandates.owed.set(`${order.streamId}:${order.seq}`, { ...order, type });
  } else if (event.type === "freeze.created") {
    const freeze = freezeSchema.strip().parse({ ...event.data, id: event.subject.slice("freeze:".length) });
    mandates.freezes.add(freezeText(event.data.productKey, freeze));
  }
}

/** A start or a ramp needs its order. A stop needs none, since it can only return prices to the baseline. */
export function matchChange(mandates: Mandates, streamId: number, change: DeploymentEvent & Change): void {
  const place = `${streamId}:${change.seq}`;
  const order = mandates.owed.get(place);
  const isOrdered = order?.type === change.type;
  if (change.type === "started" && !(isOrdered && order.revisionHash === change.revisionHash)) {
    fail("The governance stream has no approved start of this revision");
  }
  if (change.type === "ramped" && !isOrdered) fail("The governance stream has no such step of the ramp");
  if (isOrdered) mandates.owed.delete(place);
}

/** A freeze sets prices with no approved revision behind it, so it must be one that somebody answers for. */
export function requireFreezesSet(mandates: Mandates, productKey: string | undefined, freezes: Freeze[]): void {
  if (freezes.some((freeze) => !mandates.freezes.has(freezeText(productKey, freeze)))) {
    fail("The governance stream has no such freeze of this product");
  }
}

/** Catches a stop that was ignored, and a deployment left out of an export whole. `product` is the export's scope. */
export function requireEveryChangeShown(mandates: Mandates, product: string | null): void {
  for (const { type, productKey, streamId, seq } of mandates.owed.values()) {
    if (product === null || product === productKey) {
      fail(`Governance ${type} ${productKey} at event ${seq} of stream ${streamId}, which the export does not have`);
    }
  }
}

function freezeText(productKey: unknown, freeze: Freeze): string {
  return canonicalJson({ productKey, freeze });
}
