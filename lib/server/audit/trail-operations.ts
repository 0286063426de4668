import { z } from "zod";
import { defineOperation } from "../api/operation";
import { exportEpisodesCsv, exportGovernanceCsv, exportQuotesCsv, exportReportCsv } from "./csv-exports";
import { feedQuerySchema, feedSchema, readFeed } from "./feed";
import { governanceFiltersSchema } from "./governance-trail";
import { openTicket } from "./look-ups";
import { quoteFiltersSchema, scopeSchema } from "./quote-filters";
import { reportQuerySchema } from "./request-report";
import { writeExport } from "./write-export";

const read = { tag: "Audit", method: "GET", permission: "audit.read" } as const;

export const trailOperations = [
  defineOperation({
    ...read,
    id: "readEventFeed",
    summary: "Follow the trail's events with a cursor",
    description: "Each stream's events come once and in order. They hold no customer data.",
    path: "/api/v1/audit/events",
    query: feedQuerySchema,
    response: feedSchema,
    handle: ({ query }) => readFeed(query),
  }),
  defineOperation({
    ...read,
    id: "exportTrail",
    summary: "Export the trail for `floorline verify`",
    description: "One deployment or all, with governance. It holds customers' data, and is recorded as an event.",
    path: "/api/v1/audit/export",
    query: scopeSchema.pick({ product: true }),
    response: "application/jsonl",
    handle: async ({ actor, query }) => ({
      contentType: "application/jsonl",
      filename: "export.jsonl",
      body: await writeExport(actor, query),
    }),
  }),
  defineOperation({
    ...read,
    id: "exportQuotes",
    summary: "Export a filtered list of quotes as CSV",
    description: "Newest first, with customer and order ids. It is recorded as an event.",
    path: "/api/v1/audit/quotes.csv",
    query: quoteFiltersSchema.extend({
      ticket: z.string().optional().describe("From a look-up in the dashboard: one customer only"),
    }),
    response: "text/csv",
    handle: ({ actor, query: { ticket, ...filters } }) =>
      exportQuotesCsv(actor, filters, ticket && openTicket(actor, ticket)),
  }),
  defineOperation({
    ...read,
    id: "exportForcedEpisodes",
    summary: "Export the episodes of forced baseline plays as CSV",
    path: "/api/v1/audit/forced-episodes.csv",
    query: scopeSchema,
    response: "text/csv",
    handle: ({ actor, query }) => exportEpisodesCsv(actor, query),
  }),
  defineOperation({
    ...read,
    id: "exportGovernance",
    summary: "Export governance changes, with the roles held then, as CSV",
    path: "/api/v1/audit/governance.csv",
    query: governanceFiltersSchema,
    response: "text/csv",
    handle: ({ actor, query }) => exportGovernanceCsv(actor, query),
  }),
  defineOperation({
    ...read,
    id: "exportReport",
    summary: "Export one table of a product's price report as CSV",
    description: "A large report is made by a job first: the answer is then a 409 that names it.",
    path: "/api/v1/audit/report.csv",
    query: reportQuerySchema.extend({ table: z.enum(["reasons", "draws", "segments"]) }),
    response: "text/csv",
    handle: ({ actor, query: { table, ...query } }) => exportReportCsv(actor, query, table),
  }),
];
