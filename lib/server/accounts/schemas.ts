import { z } from "zod";
import { KEY_SCOPES, ROLES } from "@/lib/policy/roles";

function someOf<Item extends string>(items: Item[], error: string) {
  const chosen = z.array(z.enum(items), { error }).min(1, error);
  return chosen.transform((list) => items.filter((item) => list.includes(item)));
}

export const nameSchema = z.string().trim().min(1, "Give a name").max(100, "Use at most 100 characters");
export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email("Not an email address"));
export const rolesSchema = someOf(ROLES, "Choose at least one role");

export const newUserSchema = z.object({ name: nameSchema, email: emailSchema, roles: rolesSchema });
export const newKeySchema = z.object({ name: nameSchema, scopes: someOf(KEY_SCOPES, "Choose at least one scope") });
