import { z } from "zod";
import { loggingPolicySchema } from "@/lib/logs/logging-policy";
import { policyFileText } from "@/lib/logs/policy-file";
import { defineOperation } from "../api/operation";
import { createLoggingPolicy } from "./create-logging-policy";
import { createProduct, newProductSchema } from "./create-product";
import {
  listLoggingPolicies,
  listProducts,
  policyViewSchema,
  productViewSchema,
  readLoggingPolicy,
  readProduct,
} from "./queries";
import { productChangesSchema, updateProduct } from "./update-product";

const tag = "Products";
const byKey = z.object({ key: z.string().max(100) });

export const operations = [
  defineOperation({
    id: "listProducts",
    tag,
    summary: "List products",
    method: "GET",
    path: "/api/v1/products",
    permission: "view",
    response: z.object({ products: z.array(productViewSchema) }),
    handle: async () => ({ products: await listProducts() }),
  }),
  defineOperation({
    id: "createProduct",
    tag,
    summary: "Create a product",
    description: "Give either a logging policy, or a currency and a baseline.",
    method: "POST",
    path: "/api/v1/products",
    permission: "products.write",
    body: newProductSchema,
    response: productViewSchema,
    status: 201,
    handle: ({ actor, body }) => createProduct(actor, body),
  }),
  defineOperation({
    id: "readProduct",
    tag,
    summary: "Read a product",
    method: "GET",
    path: "/api/v1/products/{key}",
    permission: "view",
    params: byKey,
    response: productViewSchema,
    handle: ({ params }) => readProduct(params.key),
  }),
  defineOperation({
    id: "updateProduct",
    tag,
    summary: "Change a product",
    description:
      "Fields left out are kept. A new baseline voids the product's certificates and approvals, and stops its deployment.",
    method: "PUT",
    path: "/api/v1/products/{key}",
    permission: "products.write",
    params: byKey,
    body: productChangesSchema,
    response: productViewSchema,
    handle: ({ actor, params, body }) => updateProduct(actor, { ...body, key: params.key }),
  }),
  defineOperation({
    id: "listLoggingPolicies",
    tag,
    summary: "List a product's logging policies, newest first",
    method: "GET",
    path: "/api/v1/products/{key}/policies",
    permission: "view",
    params: byKey,
    response: z.object({ policies: z.array(policyViewSchema.extend({ logs: z.int() })) }),
    handle: async ({ params }) => ({ policies: await listLoggingPolicies((await readProduct(params.key)).id) }),
  }),
  defineOperation({
    id: "createLoggingPolicy",
    tag,
    summary: "Add a version of the logging policy",
    description:
      "The body is a policy file, in major units. Its baseline becomes the product's; if that would void certificates, confirm with `changeBaseline=true`.",
    method: "POST",
    path: "/api/v1/products/{key}/policies",
    permission: "products.write",
    params: byKey,
    query: z.object({ changeBaseline: z.stringbool().default(false) }),
    body: loggingPolicySchema,
    response: policyViewSchema,
    status: 201,
    handle: ({ actor, params, query, body }) =>
      createLoggingPolicy(actor, { ...query, productKey: params.key, policy: body }),
  }),
  defineOperation({
    id: "downloadLoggingPolicy",
    tag,
    summary: "Download a policy file, as `floorline certify --policy` reads it",
    method: "GET",
    path: "/api/v1/products/{key}/policies/{version}",
    permission: "view",
    params: byKey.extend({ version: z.coerce.number().int().min(1).max(1e9) }),
    response: "application/json",
    async handle({ params: { key, version } }) {
      const { policy } = await readLoggingPolicy((await readProduct(key)).id, version);
      return {
        contentType: "application/json",
        filename: `${key}-v${version}.policy.json`,
        body: policyFileText(policy),
      };
    },
  }),
];
