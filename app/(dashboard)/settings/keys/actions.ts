"use server";

import { z } from "zod";
import { formAction } from "@/app/_server/form-action";
import { createApiKey } from "@/lib/server/accounts/create-api-key";
import { revokeApiKey } from "@/lib/server/accounts/revoke-api-key";
import { newKeySchema } from "@/lib/server/accounts/schemas";

export const createKey = formAction("installation.manage", newKeySchema, async (actor, input) => {
  const { key } = await createApiKey(actor, input);
  return {
    notice: "Copy the key now. Floorline keeps only its hash, and cannot show it again.",
    reveal: { label: "API key", value: key },
  };
});

export const revokeKey = formAction("installation.manage", z.object({ id: z.uuid() }), revokeApiKey);
