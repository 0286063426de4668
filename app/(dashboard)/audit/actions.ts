"use server";

import { z } from "zod";
import { formAction } from "@/app/_server/form-action";
import { Refusal } from "@/lib/refusal";
import { requestTrailCheck } from "@/lib/server/audit/check-trail";
import { eraseCustomer } from "@/lib/server/audit/erase-customer";
import { holdSchema, placeHold, releaseHold } from "@/lib/server/audit/legal-holds";
import { findQuoteId, openTicket, resolveSearch } from "@/lib/server/audit/look-ups";
import { retentionSchema, setRetention } from "@/lib/server/audit/retention";
import { rotateSigningKey } from "@/lib/server/audit/signing-keys";
import { identifierSchema } from "@/lib/server/serving/schemas";

const typedId = z.string().trim().pipe(identifierSchema);

export const search = formAction("view", z.object({ id: typedId }), async (actor, { id }) => {
  const found = await resolveSearch(actor, id);
  return { redirectTo: "quoteId" in found ? `/audit/quotes/${found.quoteId}` : `/audit/customers/${found.ticket}` };
});

export const compare = formAction(
  "view",
  z.object({ first: z.string(), other: typedId }),
  async (actor, { first, other }) => {
    const second = await findQuoteId(actor, other, first);
    return { redirectTo: `/audit/compare?${new URLSearchParams({ first, second })}` };
  },
);

export const erase = formAction(
  "customers.erase",
  z.object({ ticket: z.string(), typed: z.string() }),
  async (actor, input) => {
    const customerId = openTicket(actor, input.ticket);
    if (input.typed.trim() !== customerId) throw new Refusal("invalid", "This is not the customer's id", "typed");
    const { quotes, logRows } = await eraseCustomer(actor, customerId);
    return {
      redirectTo: `/audit/privacy?${new URLSearchParams({ erasedQuotes: `${quotes}`, erasedRows: `${logRows}` })}`,
    };
  },
);

export const hold = formAction("customers.erase", holdSchema, placeHold);

export const release = formAction("customers.erase", z.object({ id: z.string() }), (actor, { id }) =>
  releaseHold(actor, id),
);

export const saveRetention = formAction("installation.manage", retentionSchema, setRetention);

export const check = formAction("audit.read", z.object({}), requestTrailCheck);

export const rotateKey = formAction("installation.manage", z.object({}), rotateSigningKey);
