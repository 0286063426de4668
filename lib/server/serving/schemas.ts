import { z } from "zod";
import { priceMinorSchema } from "@/lib/engine/money";
import { REASONS } from "@/lib/engine/reasons";
import { jurisdictionSchema } from "@/lib/engine/restrictions";

export const MAX_BATCH = 1_000;

export const identifierSchema = z
  .string()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, "Must not contain control characters");

const quoteIdSchema = z.string().max(40).meta({ example: "q_1_42" });

/** Restoring a backup rewinds a stream, after which an id from before the loss can name someone else's quote. */
const ownerSchema = identifierSchema.optional().describe("If given, a quote that is not this customer's is a 409");

export const quoteRequestSchema = z
  .strictObject({
    requestId: identifierSchema.describe("Yours, unique within the product. Sending it again returns the same quote"),
    product: identifierSchema.describe("The product's key"),
    customerId: identifierSchema.describe("Stable for one person, who keeps one price for the product's window"),
    features: z
      .record(z.string(), z.union([z.number(), z.string().max(500), z.boolean(), z.null()]))
      .optional()
      .describe("Names that the launch does not use are ignored and not stored"),
    baselineMinor: priceMinorSchema.optional().describe("Your own price. Needed only when the baseline is a column"),
    jurisdiction: jurisdictionSchema.optional().describe("ISO 3166, such as DE or US-NY. It selects the notice"),
    optOut: z.boolean().optional().describe("True gives the baseline price"),
  })
  .meta({ id: "QuoteRequest" });
export type QuoteRequest = z.infer<typeof quoteRequestSchema>;

export const quoteSchema = z
  .object({
    id: quoteIdSchema,
    product: z.string(),
    priceMinor: z.int().describe("The price in the currency's ISO 4217 minor units"),
    price: z.number().describe("The same price in major units"),
    currency: z.string(),
    baselineMinor: z.int(),
    reason: z.enum(REASONS),
    personalised: z.boolean().describe("Whether a personal feature could affect this price"),
    notice: z.string().nullable().describe("Text to show beside the price"),
    expiresAt: z.iso.datetime(),
  })
  .meta({ id: "Quote" });
export type Quote = z.infer<typeof quoteSchema>;

export const quoteStatusSchema = z
  .object({
    quote: quoteSchema,
    status: z.enum(["open", "closed", "voided"]),
    outcome: z.enum(["bought", "refused", "late"]).nullable(),
    refundedMinor: z.int(),
    replacement: quoteSchema.nullable().describe("The quote to offer instead of a voided one"),
  })
  .meta({ id: "QuoteStatus" });
export type QuoteStatus = z.infer<typeof quoteStatusSchema>;

export const paymentSchema = z.strictObject({
  priceMinor: priceMinorSchema.describe("What you are about to charge"),
  customerId: identifierSchema,
});
export type Payment = z.infer<typeof paymentSchema>;

export const validationSchema = quoteStatusSchema
  .extend({
    valid: z.boolean(),
    cause: z
      .enum(["other-customer", "voided", "expired", "already-bought", "already-refused", "other-price"])
      .nullable(),
  })
  .meta({ id: "Validation" });
export type Validation = z.infer<typeof validationSchema>;

export const outcomeReportSchema = z
  .strictObject({
    quoteId: quoteIdSchema,
    customerId: ownerSchema,
    bought: z.boolean().describe("Refusals need not be sent: a window that closes in silence counts as one"),
    orderId: identifierSchema.optional().describe("Lets an auditor find the quote from the order"),
  })
  .meta({ id: "OutcomeReport" });
export type OutcomeReport = z.infer<typeof outcomeReportSchema>;

export const refundReportSchema = z
  .strictObject({
    quoteId: quoteIdSchema,
    customerId: ownerSchema,
    refundId: identifierSchema.describe("Yours, unique within the product. Sending it again refunds nothing more"),
    amountMinor: priceMinorSchema.min(1),
  })
  .meta({ id: "RefundReport" });
export type RefundReport = z.infer<typeof refundReportSchema>;

export const acknowledgementSchema = z
  .object({
    quoteId: quoteIdSchema,
    status: z.enum(["recorded", "late", "duplicate"]).describe("A late purchase credits the budget and never trains"),
  })
  .meta({ id: "Acknowledgement" });
export type Acknowledgement = z.infer<typeof acknowledgementSchema>;
