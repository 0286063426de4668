import { z } from "zod";
import { defineOperation } from "../api/operation";
import { identifierSchema } from "../serving/schemas";
import { eraseCustomer, erasureSchema } from "./erase-customer";
import { exportCustomer } from "./export-customer";
import { openTicket } from "./look-ups";

// The id travels in the body, where access logs do not keep it.
const customer = z.strictObject({ customerId: identifierSchema });

export const customerOperations = [
  defineOperation({
    id: "exportCustomer",
    tag: "Customers",
    summary: "Export all that is held of one customer",
    description:
      "Their quotes with inputs, their records in imported logs, and their opt-out. It is recorded as an event.",
    method: "POST",
    path: "/api/v1/customer-exports",
    permission: "audit.read",
    body: customer,
    response: "application/json",
    handle: ({ actor, body }) => exportCustomer(actor, body.customerId),
  }),
  defineOperation({
    id: "exportLookedUpCustomer",
    tag: "Customers",
    summary: "Export the customer of a look-up made in the dashboard",
    method: "GET",
    path: "/api/v1/customer-exports/{ticket}",
    permission: "audit.read",
    params: z.object({ ticket: z.string() }),
    response: "application/json",
    handle: ({ actor, params }) => exportCustomer(actor, openTicket(actor, params.ticket)),
  }),
  defineOperation({
    id: "eraseCustomer",
    tag: "Customers",
    summary: "Erase one customer from quotes and imported logs",
    description: "It cannot be undone, and is safe to repeat. Every proof still verifies. A legal hold makes it a 409.",
    method: "POST",
    path: "/api/v1/customer-erasures",
    permission: "customers.erase",
    body: customer,
    response: erasureSchema,
    handle: ({ actor, body }) => eraseCustomer(actor, body.customerId),
  }),
];
