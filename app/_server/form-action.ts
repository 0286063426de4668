import { refresh } from "next/cache";
import { redirect, unstable_rethrow } from "next/navigation";
import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import type { Permission } from "@/lib/policy/roles";
import { Refusal } from "@/lib/refusal";
import { authorize, type UserActor } from "@/lib/server/accounts/actor";
import { problemFor } from "@/lib/server/api/problem";
import type { ActionSuccess, FormAction } from "../_components/action-result";
import { readForm } from "./read-form";
import { currentSession } from "./require-actor";

/** A ticked box sends "true" and an empty one sends nothing. */
export const checkboxSchema = z.stringbool().default(false);

/** Runs a form's work for anyone. A refusal becomes the form's error. */
export function publicAction(handle: (form: FormData) => Promise<unknown>): FormAction {
  return async (form) => {
    try {
      // Only these are passed on, so a command's whole result never reaches the browser by accident.
      const { notice, reveal, redirectTo } = ((await handle(form)) ?? {}) as ActionSuccess & { redirectTo?: string };
      if (redirectTo) redirect(redirectTo);
      return { ok: true, notice, reveal };
    } catch (error) {
      unstable_rethrow(error);
      const { status, detail, field } = problemFor(error);
      return { ok: false, status, error: detail, field };
    }
  };
}

/**
 * Checks the session, the permission and the form, in that order, then runs `handle` and refreshes the page.
 * It may return `{ notice }`, `{ reveal }` or `{ redirectTo }`; anything else is ignored.
 */
export function formAction<Schema extends z.ZodType>(
  permission: Permission,
  schema: Schema,
  handle: (actor: UserActor, input: z.output<Schema>) => Promise<unknown>,
): FormAction {
  return publicAction(async (form) => {
    const session = await currentSession();
    if (!session) throw new Refusal("unauthenticated", "You are signed out. Sign in from another tab, then try again");
    authorize(session.actor, permission);
    const result = await handle(session.actor, parseInput(schema, readForm(form)));
    refresh();
    return result;
  });
}
