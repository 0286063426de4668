import { z } from "zod";
import { CSV_CONTENT_TYPE } from "@/lib/csv";
import { warmStartSummarySchema } from "@/lib/engine/learners/warm-start";
import { Refusal } from "@/lib/refusal";
import { studyCsv } from "@/lib/simulate/studies/run-study";
import { whatIfSchema } from "@/lib/simulate/what-if";
import { defineOperation } from "../api/operation";
import { previewLaunch, whatIfInputSchema } from "../learning/run-what-if";
import { readStudy } from "./queries";

export const operations = [
  defineOperation({
    id: "downloadStudy",
    tag: "Studies",
    summary: "Download a study's figures as CSV",
    method: "GET",
    path: "/api/v1/studies/{id}/csv",
    permission: "view",
    params: z.object({ id: z.uuid() }),
    response: CSV_CONTENT_TYPE,
    async handle({ params }) {
      const { result, settings } = await readStudy(params.id);
      if (!result) throw new Refusal("conflict", "The study has not finished");
      return {
        contentType: CSV_CONTENT_TYPE,
        filename: `${settings.kind}-${settings.market}.csv`,
        body: studyCsv(result),
      };
    },
  }),
  defineOperation({
    id: "previewLaunch",
    tag: "Studies",
    summary: "Simulate a launch's first 30 days on the demand fitted to its log",
    description: "For signed-in people choosing β, ε and the allowance. Nothing is stored.",
    method: "POST",
    path: "/api/v1/what-if",
    permission: "studies.run",
    body: whatIfInputSchema,
    response: z.object({ summary: warmStartSummarySchema, whatIf: whatIfSchema }),
    handle: ({ actor, body }) => previewLaunch(actor, body),
  }),
];
