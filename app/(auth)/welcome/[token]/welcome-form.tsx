"use client";

import type { ReactNode } from "react";
import { ActionForm, SubmitButton, type FormAction } from "@/app/_components";
import { signInWithPassword } from "../../sign-in/sign-in-form";

/** Signs in with the password that it has just set. */
export function WelcomeForm({
  action,
  token,
  submit,
  children,
}: {
  action: FormAction;
  token: string;
  submit: string;
  children: ReactNode;
}) {
  async function setAndSignIn(form: FormData) {
    const result = await action(form);
    return result.ok ? signInWithPassword(form, "/") : result;
  }
  return (
    <ActionForm action={setAndSignIn} hidden={{ token }}>
      {children}
      <SubmitButton className="w-full">{submit}</SubmitButton>
    </ActionForm>
  );
}
