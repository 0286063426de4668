import { resolve } from "node:path";
import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { singleton } from "./singleton";

const count = z.coerce.number().int().positive();
const webUrl = z.url({ protocol: /^https?$/ });

const environmentSchema = z
  .object({
    DATABASE_URL: z.url({ protocol: /^postgres(ql)?$/, error: "Expected a postgres:// URL" }).optional(),
    PORT: count.max(65_535).default(3000),
    FLOORLINE_HOST: z.string().default("127.0.0.1"),
    FLOORLINE_URL: webUrl.optional(),
    FLOORLINE_DATA: z.string().default(".floorline"),
    FLOORLINE_SECRET: z.string().min(32).optional(),
    FLOORLINE_POOL_SIZE: count.min(2).default(10),
    FLOORLINE_RATE_LIMIT: count.default(100_000),
    FLOORLINE_TRUST_PROXY: z.stringbool().default(false),
    FLOORLINE_PRIVATE_WEBHOOKS: z.stringbool().default(false),
    FLOORLINE_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
    FLOORLINE_OIDC_ISSUER: webUrl.optional(),
    FLOORLINE_OIDC_CLIENT_ID: z.string().optional(),
    FLOORLINE_OIDC_CLIENT_SECRET: z.string().optional(),
    FLOORLINE_OIDC_NAME: z.string().default("single sign-on"),
  })
  .refine((env) => !env.FLOORLINE_OIDC_ISSUER || (env.FLOORLINE_OIDC_CLIENT_ID && env.FLOORLINE_OIDC_CLIENT_SECRET), {
    path: ["FLOORLINE_OIDC_ISSUER"],
    error: "Also set FLOORLINE_OIDC_CLIENT_ID and FLOORLINE_OIDC_CLIENT_SECRET",
  });

function readConfig() {
  const given = Object.entries(process.env).filter(([, value]) => value !== "");
  const env = parseInput(environmentSchema, Object.fromEntries(given));
  return {
    databaseUrl: env.DATABASE_URL,
    port: env.PORT,
    host: env.FLOORLINE_HOST,
    /** The origin that people's browsers use. */
    publicUrl: new URL(env.FLOORLINE_URL ?? `http://localhost:${env.PORT}`).origin,
    dataDirectory: resolve(env.FLOORLINE_DATA),
    secret: env.FLOORLINE_SECRET,
    poolSize: env.FLOORLINE_POOL_SIZE,
    /** Requests a second for each key, on each instance. A batch counts once for each item. */
    rateLimit: env.FLOORLINE_RATE_LIMIT,
    trustProxy: env.FLOORLINE_TRUST_PROXY,
    privateWebhooks: env.FLOORLINE_PRIVATE_WEBHOOKS,
    logLevel: env.FLOORLINE_LOG_LEVEL,
    oidc: env.FLOORLINE_OIDC_ISSUER
      ? {
          issuer: env.FLOORLINE_OIDC_ISSUER,
          clientId: env.FLOORLINE_OIDC_CLIENT_ID,
          clientSecret: env.FLOORLINE_OIDC_CLIENT_SECRET,
          name: env.FLOORLINE_OIDC_NAME,
        }
      : null,
  };
}

export function config() {
  return singleton("config", readConfig);
}

/** Where the migrations, the bundles and the built pages are. The command sets it; tests run from the checkout. */
export function packageRoot(): string {
  return process.env.FLOORLINE_ROOT ?? process.cwd();
}
