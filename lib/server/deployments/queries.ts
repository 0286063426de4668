import { stageOf, type Counters, type Stage } from "@/lib/engine/counters";
import type { EventOf } from "@/lib/engine/events";
import type { Restrictions } from "@/lib/engine/restrictions";
import type { Terms } from "@/lib/engine/terms";
import { sql } from "../db/client";
import { loadSetup } from "./setup";

export interface DeploymentState {
  streamId: number;
  productId: string;
  counters: Counters;
  stage: Stage;
  terms: Terms;
  started: EventOf<"started">;
  model: EventOf<"model">;
  restrictions: Restrictions;
}

/** One statement, and three more for each deployment whose model or restrictions have changed since it was last read. */
export async function listDeployments(
  where: { streamId?: number; productId?: string } = {},
): Promise<DeploymentState[]> {
  const rows = await sql<{ streamId: number; productId: string; counters: string }>(
    `SELECT "streamId", "productId", counters FROM "Deployment" JOIN streams ON id = "streamId"
     WHERE ($1::integer IS NULL OR id = $1) AND ($2::text IS NULL OR "productId" = $2) ORDER BY id`,
    [where.streamId, where.productId],
  );
  const deployments: DeploymentState[] = [];
  for (const { streamId, productId, counters: text } of rows) {
    const counters: Counters = JSON.parse(text);
    const { started, model, config } = await loadSetup(sql, streamId, counters);
    const { terms, restrictions } = config;
    deployments.push({
      streamId,
      productId,
      counters,
      stage: stageOf(counters, terms),
      terms,
      started,
      model,
      restrictions,
    });
  }
  return deployments;
}

/** Null until the product's first launch has started. Not for use inside a transaction. */
export async function readDeployment(
  where: { streamId: number } | { productId: string },
): Promise<DeploymentState | null> {
  return (await listDeployments(where))[0] ?? null;
}
