import { Refusal } from "@/lib/refusal";
import { db, sql } from "../db/client";

export interface StreamHead {
  streamId: number;
  /** Null for governance. */
  productKey: string | null;
  productName: string | null;
  size: number;
  signedSize: number;
  /** The latest checkpoint. */
  note: string | null;
  signedAt: Date | null;
}

/** Every stream with its latest checkpoint, governance first, as of one moment. */
export function readStreamHeads(): Promise<StreamHead[]> {
  return sql<StreamHead>(
    `SELECT streams.id AS "streamId", product.key AS "productKey", product.name AS "productName", streams.size,
       coalesce(latest.size, 0) AS "signedSize", latest.note, latest.signed_at AS "signedAt"
     FROM streams
     LEFT JOIN "Deployment" deployment ON deployment."streamId" = streams.id
     LEFT JOIN "Product" product ON product.id = deployment."productId"
     LEFT JOIN LATERAL (SELECT size, note, signed_at FROM checkpoints WHERE stream_id = streams.id ORDER BY size DESC LIMIT 1)
       latest ON true
     ORDER BY streams.id`,
  );
}

export interface DeployedProduct {
  streamId: number;
  key: string;
  name: string;
  currency: string;
  simulated: boolean;
}

export async function listDeployedProducts(): Promise<DeployedProduct[]> {
  const deployments = await db().deployment.findMany({
    select: { streamId: true, product: { select: { key: true, name: true, currency: true, simulated: true } } },
    orderBy: { product: { name: "asc" } },
  });
  return deployments.map(({ streamId, product }) => ({ streamId, ...product }));
}

export async function findDeployment(key: string): Promise<DeployedProduct> {
  const found = (await listDeployedProducts()).find((product) => product.key === key);
  if (!found) throw new Refusal("not-found", `No product with the key "${key}" has been launched`, "product");
  return found;
}
