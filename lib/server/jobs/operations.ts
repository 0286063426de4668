import { z } from "zod";
import { defineOperation } from "../api/operation";
import { jobViewSchema, readJob } from "./queries";

export const operations = [
  defineOperation({
    id: "readJob",
    tag: "Jobs",
    summary: "Read a job's status and progress",
    method: "GET",
    path: "/api/v1/jobs/{id}",
    permission: "view",
    params: z.object({ id: z.uuid() }),
    response: jobViewSchema,
    handle: ({ params }) => readJob(params.id),
  }),
];
