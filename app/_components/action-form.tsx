"use client";

import { RiLoader4Line } from "@remixicon/react";
import { unstable_rethrow } from "next/navigation";
import {
  createContext,
  use,
  useState,
  useTransition,
  type ComponentProps,
  type ReactNode,
  type SubmitEvent,
} from "react";
import type { ActionResult, ActionSuccess, FormAction } from "./action-result";
import { useHydrated } from "./browser";
import { Button, type ButtonLook } from "./button";
import { CodeBlock } from "./code";
import { FieldError } from "./fields";
import { Callout } from "./status";

const Pending = createContext(false);
const UNREACHABLE = "Floorline did not answer. Check whether the change was made, then try again";

export interface ActionFormProps {
  action: FormAction;
  /** Values sent with the form, such as the id of what it changes. */
  hidden?: Record<string, string | number>;
  /** The submit button's label. Leave it out to place your own `SubmitButton`s. */
  submit?: ReactNode;
  variant?: ButtonLook["variant"];
  small?: boolean;
  /** Goes beside the submit button. */
  secondary?: ReactNode;
  /** Empties the form after it succeeds. */
  reset?: boolean;
  onSuccess?: (result: ActionSuccess) => void;
  className?: string;
  children?: ReactNode;
}

/** Submits by hand, because React empties a form after its `action` even when that was refused. */
export function ActionForm(props: ActionFormProps) {
  const { action, hidden = {}, submit, variant, small, secondary, reset, onSuccess, className = "", children } = props;
  const [pending, startTransition] = useTransition();
  const [result, setResult] = useState<ActionResult | null>(null);
  const [fieldError, setFieldError] = useState<{ name: string; message: string } | null>(null);

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    event.stopPropagation();
    if (pending) return;
    const form = event.currentTarget;
    const values = new FormData(form, event.nativeEvent.submitter);
    for (const [name, value] of Object.entries(hidden)) values.set(name, String(value));
    setResult(null);
    setFieldError(null);
    startTransition(async () => {
      const answer = await action(values).catch((error): ActionResult => {
        unstable_rethrow(error);
        return { ok: false, status: 503, error: UNREACHABLE };
      });
      const control = answer.ok ? undefined : findControl(form, answer.field);
      if (!answer.ok && control) {
        setFieldError({ name: control.name, message: besideField(answer.error, answer.field) });
        return control.focus();
      }
      setResult(answer);
      if (answer.ok && reset) form.reset();
      if (answer.ok) onSuccess?.(answer);
    });
  }

  return (
    <form
      method="post"
      onSubmit={onSubmit}
      onChange={({ target }) => target.name === fieldError?.name && setFieldError(null)}
      className={`space-y-4 print:hidden ${className}`}
    >
      <Pending value={pending}>
        <FieldError value={fieldError}>{children}</FieldError>
        {result && <Outcome result={result} />}
        {submit && (
          <div className="flex flex-wrap items-center gap-2">
            <SubmitButton variant={variant} small={small}>
              {submit}
            </SubmitButton>
            {secondary}
          </div>
        )}
      </Pending>
    </form>
  );
}

/** The visible field of the kit that a dotted path names, or the list that it is an item of. */
function findControl(form: HTMLFormElement, field: string | undefined) {
  if (!field) return undefined;
  const names = [field, `${field.replace(/\.\d+$/, "")}[]`];
  const controls = [...form.querySelectorAll<HTMLInputElement>("[data-field]")];
  return controls.find((control) => names.includes(control.name) && control.checkVisibility());
}

function besideField(error: string, field: string | undefined): string {
  const message = error.startsWith(`${field}: `) ? error.slice(`${field}: `.length) : error;
  return message.endsWith("received undefined") ? "This is required" : message;
}

export function Outcome({ result }: { result: ActionResult }) {
  if (!result.ok)
    return (
      <div role="alert">
        <Callout tone="bad">{result.error}</Callout>
      </div>
    );
  if (!result.notice && !result.reveal) return null;
  return (
    <div role="status" className="space-y-3">
      {result.notice && <Callout tone="good">{result.notice}</Callout>}
      {result.reveal && <CodeBlock label={result.reveal.label} code={result.reveal.value} wrap />}
    </div>
  );
}

/** With `name` and `value`, it tells the action which button was pressed. */
export function SubmitButton({ variant = "primary", disabled, children, ...props }: ComponentProps<typeof Button>) {
  const pending = use(Pending);
  const hydrated = useHydrated();
  return (
    <Button
      {...props}
      type="submit"
      variant={variant}
      disabled={disabled || !hydrated}
      aria-disabled={pending || undefined}
    >
      {pending && <RiLoader4Line aria-hidden className="motion-safe:animate-spin" />}
      {children}
    </Button>
  );
}
