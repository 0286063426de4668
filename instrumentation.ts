import type { Instrumentation } from "next";
import { isRefusal } from "./lib/refusal";

/** Logs a page's faults under the digest that its error screen shows. The route's pattern holds no link or filter. */
export const onRequestError: Instrumentation.onRequestError = async (error, _request, { routePath }) => {
  if (process.env.NEXT_RUNTIME === "nodejs" && !isRefusal(error)) {
    const { logger } = await import("./lib/server/logger");
    logger().error({ error, digest: (error as { digest?: string }).digest, route: routePath }, "A page failed");
  }
};
