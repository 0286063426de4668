import { z } from "zod";
import { loggingPolicySchema, type LoggingPolicy } from "@/lib/logs/logging-policy";
import { Refusal } from "@/lib/refusal";
import { db, type Transaction } from "../db/client";
import type { LoggingPolicy as PolicyRow, Product } from "../db/generated/client";
import { productFieldsSchema } from "./product-fields";

export const productViewSchema = z.object({
  id: z.string(),
  key: z.string(),
  currency: z.string(),
  ...productFieldsSchema.shape,
  simulated: z.boolean(),
  createdAtMs: z.int(),
});
export type ProductView = z.infer<typeof productViewSchema>;

export function productView({ createdAt, createdBy, ...row }: Product): ProductView {
  const [features, baseline] = [JSON.parse(row.features), JSON.parse(row.baseline)];
  return { ...row, features, baseline, createdAtMs: createdAt.getTime() };
}

/** Inside a transaction, pass it. */
export async function readProduct(key: string, client: Transaction = db()): Promise<ProductView> {
  const row = await client.product.findUnique({ where: { key } });
  if (!row) throw new Refusal("not-found", `There is no product "${key}"`);
  return productView(row);
}

export async function readProductById(id: string, client: Transaction = db()): Promise<ProductView> {
  const row = await client.product.findUnique({ where: { id } });
  if (!row) throw new Refusal("not-found", "There is no such product");
  return productView(row);
}

export async function listProducts(): Promise<ProductView[]> {
  return (await db().product.findMany({ orderBy: [{ name: "asc" }, { key: "asc" }] })).map(productView);
}

export const policyViewSchema = z.object({
  id: z.string(),
  version: z.int(),
  policy: loggingPolicySchema,
  createdAtMs: z.int(),
});
export type PolicyView = z.infer<typeof policyViewSchema>;

export function policyView({ id, version, body, createdAt }: PolicyRow): PolicyView {
  return { id, version, policy: JSON.parse(body) as LoggingPolicy, createdAtMs: createdAt.getTime() };
}

/** Newest first, each with the number of logs imported under it. */
export async function listLoggingPolicies(productId: string): Promise<(PolicyView & { logs: number })[]> {
  const rows = await db().loggingPolicy.findMany({
    where: { productId },
    orderBy: { version: "desc" },
    include: { _count: { select: { logs: { where: { status: "ready" } } } } },
  });
  return rows.map((row) => ({ ...policyView(row), logs: row._count.logs }));
}

/** The version may be left out while there is only one. A log read under the wrong policy would be wrongly certified. */
export async function readLoggingPolicy(productId: string, version?: number, client: Transaction = db()) {
  const [row, other] = await client.loggingPolicy.findMany({ where: { productId, version }, take: 2 });
  if (other)
    throw new Refusal("invalid", "The product has several logging policies. Give policyVersion", "policyVersion");
  if (row) return policyView(row);
  const missing = version === undefined ? "yet. Add one first" : `of version ${version}`;
  throw new Refusal("not-found", `The product has no logging policy ${missing}`);
}
