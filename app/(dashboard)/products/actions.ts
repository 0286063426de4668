"use server";

import { z } from "zod";
import { checkboxSchema, formAction } from "@/app/_server/form-action";
import { FEATURE_CLASSES } from "@/lib/engine/features";
import { currencySchema, toMinor } from "@/lib/engine/money";
import { declaredBaselineSchema, policyBaseline } from "@/lib/logs/policy-baseline";
import { parsePolicyFile } from "@/lib/logs/policy-file";
import { loggingPolicySchema } from "@/lib/logs/logging-policy";
import { priceProblems } from "@/lib/logs/policy-problems";
import { Refusal } from "@/lib/refusal";
import { importUpload } from "@/lib/server/logs/import-log";
import { createLoggingPolicy } from "@/lib/server/products/create-logging-policy";
import { createProduct } from "@/lib/server/products/create-product";
import { readProduct } from "@/lib/server/products/queries";
import { classifyFeature, updateProduct } from "@/lib/server/products/update-product";

const amount = z.coerce.number().min(0);
const traffic = { offersPerDay: z.coerce.number(), windowMs: z.coerce.number(), unitCost: amount.optional() };

/** An editor sends its state as JSON in one field. */
const sentAsJson = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue("Not JSON");
    return z.NEVER;
  }
});

function exactMinor(field: string, major: number, currency: string): number {
  for (const [, message] of priceProblems(field, major, currency)) throw new Refusal("invalid", message, field);
  return toMinor(major, currency);
}

const costMinor = (unitCost: number | undefined, currency: string) =>
  unitCost === undefined ? null : exactMinor("unitCost", unitCost, currency);

export const addProduct = formAction(
  "products.write",
  z.object({
    key: z.string(),
    name: z.string(),
    currency: currencySchema.default("USD"),
    price: amount.optional(),
    policyFile: z.file().optional(),
    ...traffic,
  }),
  async (actor, { policyFile, price, unitCost, currency: chosen, ...fields }) => {
    const policy = policyFile && parsePolicyFile(new Uint8Array(await policyFile.arrayBuffer()));
    const currency = policy?.currency ?? chosen;
    const baseline =
      price === undefined
        ? undefined
        : ({ kind: "constant", priceMinor: exactMinor("price", price, currency) } as const);
    const { key } = await createProduct(actor, {
      ...fields,
      currency,
      policy,
      baseline,
      unitCostMinor: costMinor(unitCost, currency),
    });
    return { redirectTo: `/products/${key}` };
  },
);

export const saveProduct = formAction(
  "products.write",
  z.object({ key: z.string(), name: z.string(), ...traffic }),
  async (actor, { unitCost, ...fields }) => {
    const { currency } = await readProduct(fields.key);
    await updateProduct(actor, { ...fields, unitCostMinor: costMinor(unitCost, currency) });
    return { notice: "Saved" };
  },
);

export const saveBaseline = formAction(
  "products.write",
  z.object({ key: z.string(), draft: sentAsJson.pipe(declaredBaselineSchema) }),
  async (actor, { key, draft }) => {
    const { currency } = await readProduct(key);
    if (draft.kind === "constant") exactMinor("baseline.price", draft.price, currency);
    await updateProduct(actor, { key, baseline: policyBaseline({ currency, baseline: draft }) });
    return { notice: "The baseline is saved" };
  },
);

export const saveFeatureClass = formAction(
  "products.write",
  z.object({
    key: z.string(),
    name: z.string(),
    class: z.enum(FEATURE_CLASSES),
    justification: z.string().default(""),
  }),
  async (actor, input) => {
    await classifyFeature(actor, input);
    return { notice: "The class is saved" };
  },
);

/** The editor's user never sees the policy as JSON, so the message leaves out the path. */
function checkedPolicy(draft: unknown) {
  const { data, error } = loggingPolicySchema.safeParse(draft);
  if (error) throw new Refusal("invalid", error.issues[0].message, error.issues[0].path.join("."));
  return data;
}

const editedPolicy = z.object({ productKey: z.string(), draft: sentAsJson, changeBaseline: checkboxSchema });

export const savePolicy = formAction("products.write", editedPolicy, async (actor, { draft, ...input }) => {
  const { version } = await createLoggingPolicy(actor, { ...input, policy: checkedPolicy(draft) });
  return { redirectTo: `/products/${input.productKey}/policies/${version}` };
});

export const startImport = formAction(
  "products.write",
  editedPolicy.extend({ uploadId: z.string() }),
  async (actor, { draft, ...input }) => {
    const { id } = await importUpload(actor, { ...input, policy: checkedPolicy(draft) });
    return { redirectTo: `/logs/${id}` };
  },
);
