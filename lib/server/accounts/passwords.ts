import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { z } from "zod";

export const MIN_PASSWORD_LENGTH = 12;

export const passwordSchema = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters`)
  .max(200, "Use at most 200 characters")
  .refine((password) => new Set(password).size >= 5, "Use at least five different characters");

const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 2 ** 26 };

function stretch(password: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize("NFKC"), salt, 32, COST, (error, key) => (error ? reject(error) : resolve(key)));
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("hex");
  return `scrypt:${salt}:${(await stretch(password, salt)).toString("hex")}`;
}

/** Takes as long with no stored hash, so that timing does not tell who has an account. */
export async function passwordMatches(password: string, stored: string | null | undefined): Promise<boolean> {
  const [, salt = "", expected] = stored?.split(":") ?? [];
  const actual = await stretch(password, salt);
  return expected !== undefined && timingSafeEqual(actual, Buffer.from(expected, "hex"));
}
