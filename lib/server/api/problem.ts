import { STATUS_CODES } from "node:http";
import { z } from "zod";
import { isRefusal, REFUSAL_STATUS } from "@/lib/refusal";
import { logger } from "../logger";

/** RFC 9457 problem details. */
export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    field: z.string().optional().describe("The input to correct, as a dotted path"),
  })
  .meta({ id: "Problem" });
export type Problem = z.infer<typeof problemSchema>;

/** A refusal is shown as it is. Anything else is logged, and shown without its details. */
export function problemFor(error: unknown): Problem {
  if (isRefusal(error)) return problem(REFUSAL_STATUS[error.kind], error.message, error.field);
  logger().error({ error }, "A request failed");
  return problem(500, "Floorline could not finish the request. The server's log has the cause");
}

export function problem(status: number, detail: string, field?: string): Problem {
  return { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, detail, field };
}
