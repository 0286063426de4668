import { createHmac, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@/lib/refusal";
import { config } from "./config";
import { db } from "./db/client";
import { singleton } from "./singleton";

function readRootSecret(): string {
  const { secret, dataDirectory } = config();
  if (secret) return secret;
  const file = join(dataDirectory, "secret");
  if (!existsSync(file)) {
    mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
    writeFileSync(file, randomBytes(32).toString("hex"), { mode: 0o600, flag: "wx", flush: true });
  }
  return readFileSync(file, "utf8").trim();
}

/** A 256-bit key in hex for one purpose, derived from the installation's secret, which is never in the database. */
export function secretFor(purpose: string): string {
  return createHmac("sha256", singleton("secret", readRootSecret)).update(purpose).digest("hex");
}

/** With another secret, draws and holdouts would silently change under running deployments. */
export async function checkSecretMatchesDatabase(): Promise<void> {
  const fingerprint = { name: "secret-fingerprint", value: secretFor("fingerprint") };
  await db().setting.createMany({ data: fingerprint, skipDuplicates: true });
  if ((await db().setting.count({ where: fingerprint })) === 1) return;
  const message =
    "This database was set up with another secret. Restore the data folder's `secret` file, or set FLOORLINE_SECRET to its contents";
  throw new Refusal("conflict", message);
}
