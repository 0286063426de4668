"use client";

import { signIn } from "next-auth/react";
import { ActionForm, SubmitButton, TextField, type ActionResult } from "@/app/_components";
import { signInError } from "./sign-in-errors";

export async function signInWithPassword(form: FormData, next: string): Promise<ActionResult> {
  const answer = await signIn("credentials", {
    email: form.get("email"),
    password: form.get("password"),
    redirect: false,
    callbackUrl: "/",
  });
  if (!answer?.ok || answer.error) return { ok: false, status: 401, error: signInError(answer?.error ?? "") };
  location.assign(next);
  return { ok: true };
}

export function SignInForm({ next }: { next: string }) {
  return (
    <ActionForm action={(form) => signInWithPassword(form, next)}>
      <TextField name="email" label="Email" type="email" autoComplete="username" required autoFocus />
      <TextField name="password" label="Password" type="password" autoComplete="current-password" required />
      <SubmitButton className="w-full">Sign in</SubmitButton>
    </ActionForm>
  );
}

export function SingleSignOn({ name, next }: { name: string; next: string }) {
  async function start(): Promise<ActionResult> {
    await signIn("oidc", { callbackUrl: next });
    return { ok: true };
  }
  return (
    <ActionForm action={start}>
      <SubmitButton variant="secondary" className="w-full">
        Continue with {name}
      </SubmitButton>
    </ActionForm>
  );
}
