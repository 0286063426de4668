"use server";

import { z } from "zod";
import { formAction } from "@/app/_server/form-action";
import { readProduct } from "@/lib/server/products/queries";
import { createFreeze, liftFreeze, liftFreezeSchema, newFreezeSchema } from "@/lib/server/restrictions/freeze-prices";
import { numberField, typedMinor } from "../launches/_parts/form-units";
import { periodForm, withPeriod } from "./period";

const { kind, reason } = newFreezeSchema.shape;
const freezeForm = periodForm.extend({ productKey: z.string(), kind, reason, priceMinor: numberField });

export const freeze = formAction("restrictions.write", freezeForm, async (actor, form) => {
  const { currency } = await readProduct(form.productKey);
  await createFreeze(actor, { ...withPeriod(form), priceMinor: typedMinor(form.priceMinor, currency, "priceMinor") });
});

export const lift = formAction("restrictions.write", liftFreezeSchema, liftFreeze);
