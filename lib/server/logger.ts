import pino from "pino";
import { config } from "./config";
import { singleton } from "./singleton";

/** A database error's message and detail can quote a customer's data, so only its code and frames are kept. */
function describeError(error: unknown) {
  if (!(error instanceof Error)) return { type: typeof error };
  const fromDatabase = "severity" in error || error.name.startsWith("Prisma");
  return {
    type: error.name,
    code: "code" in error ? error.code : undefined,
    message: fromDatabase && config().logLevel !== "debug" ? undefined : error.message,
    frames: error.stack?.split("\n").filter((line) => line.startsWith("    at ")),
  };
}

/** JSON lines on stderr. Log ids and counts, never a request's body, a customer or a secret. */
export function logger(): pino.Logger {
  return singleton("logger", () =>
    pino({ level: config().logLevel, base: null, serializers: { error: describeError } }, pino.destination(2)),
  );
}
