"use client";

import { createContext, use, useId, type ComponentProps, type ReactNode } from "react";
import { useDisabled } from "./browser";

/** The field that the enclosing form was refused for. */
export const FieldError = createContext<{ name: string; message: string } | null>(null);

interface Labelled {
  name: string;
  label: ReactNode;
  hint?: ReactNode;
  className?: string;
}

export interface Choice {
  value: string;
  label: string;
  hint?: string;
}

/** Ties a control to its hint and its error. */
function useField(name: string, hint: ReactNode) {
  const id = useId();
  const refused = use(FieldError);
  const error = refused?.name === name ? refused.message : null;
  const notes = (error || hint) && (
    <div id={`${id}-notes`} className="mt-1 space-y-0.5 text-xs">
      {error && (
        <p role="alert" className="font-medium text-bad">
          {error}
        </p>
      )}
      {hint && <p className="text-muted">{hint}</p>}
    </div>
  );
  const control = {
    id,
    name,
    "data-field": true,
    "aria-invalid": error ? true : undefined,
    "aria-describedby": notes ? `${id}-notes` : undefined,
  };
  return { control, notes };
}

type Control = ReturnType<typeof useField>["control"];

function Field({ name, label, hint, className = "", render }: Labelled & { render: (control: Control) => ReactNode }) {
  const { control, notes } = useField(name, hint);
  return (
    <div className={`min-w-0 ${className}`}>
      <label htmlFor={control.id} className="mb-1 block font-medium">
        {label}
      </label>
      {render(control)}
      {notes}
    </div>
  );
}

const FILE_LOOK =
  "block w-full rounded-md text-muted file:mr-3 file:rounded-md file:border file:border-solid file:border-line file:bg-surface file:px-3 file:py-1.5 file:font-medium file:text-ink";

/** Any input but a box to tick. `unit` follows it, as in "%" or "USD". */
export function TextField({
  name,
  label,
  hint,
  className,
  unit,
  ...props
}: Labelled & { unit?: string } & ComponentProps<"input">) {
  const look = props.type === "file" ? FILE_LOOK : "control form-input";
  const disabled = useDisabled(props);
  const render = (control: Control) => (
    <div className="flex items-center gap-2">
      <input
        step={props.type === "number" ? "any" : undefined}
        {...props}
        {...control}
        disabled={disabled}
        className={`min-w-0 ${look}`}
      />
      {unit && <span className="shrink-0 text-muted">{unit}</span>}
    </div>
  );
  return <Field {...{ name, label, hint, className, render }} />;
}

export function TextArea({
  name,
  label,
  hint,
  className,
  mono,
  ...props
}: Labelled & { mono?: boolean } & ComponentProps<"textarea">) {
  const disabled = useDisabled(props);
  const render = (control: Control) => (
    <textarea
      rows={3}
      {...props}
      {...control}
      disabled={disabled}
      className={`control form-textarea ${mono ? "font-mono" : ""}`}
    />
  );
  return <Field {...{ name, label, hint, className, render }} />;
}

export function SelectField({
  name,
  label,
  hint,
  className,
  options,
  ...props
}: Labelled & { options: readonly (Choice | string)[] } & ComponentProps<"select">) {
  const choices = options.map((option) => (typeof option === "string" ? { value: option, label: option } : option));
  const disabled = useDisabled(props);
  const render = (control: Control) => (
    <select {...props} {...control} disabled={disabled} className="control form-select">
      {choices.map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ))}
    </select>
  );
  return <Field {...{ name, label, hint, className, render }} />;
}

/** Sends "true" when ticked. */
export function Checkbox({ name, label, hint, className = "", ...props }: Labelled & ComponentProps<"input">) {
  const { control, notes } = useField(name, hint);
  const shape = props.type === "radio" ? "form-radio" : "form-checkbox rounded";
  return (
    <div className={`flex gap-2.5 ${className}`}>
      <input
        type="checkbox"
        value="true"
        {...props}
        {...control}
        disabled={useDisabled(props)}
        className={`mt-0.5 border-line-strong bg-surface text-chart-blue focus:ring-accent focus:ring-offset-surface ${shape}`}
      />
      <div className="min-w-0">
        <label htmlFor={control.id} className="font-medium">
          {label}
        </label>
        {notes}
      </div>
    </div>
  );
}

/** Radio buttons, or with `multiple`, boxes that send a list. */
export function Choices({
  name,
  label,
  hint,
  className,
  options,
  multiple,
  defaultValue = [],
}: Labelled & { options: readonly Choice[]; multiple?: boolean; defaultValue?: string | readonly string[] }) {
  const sentAs = multiple ? `${name}[]` : name;
  const { control, notes } = useField(sentAs, hint);
  return (
    <fieldset aria-describedby={control["aria-describedby"]} className={className}>
      <legend className="mb-2 font-medium">{label}</legend>
      <div className="mb-2 space-y-2.5">
        <FieldError value={null}>
          {options.map((option) => (
            <Checkbox
              key={option.value}
              {...option}
              name={sentAs}
              type={multiple ? "checkbox" : "radio"}
              defaultChecked={[defaultValue].flat().includes(option.value)}
            />
          ))}
        </FieldError>
      </div>
      {notes}
    </fieldset>
  );
}

/** Fields side by side where there is room. */
export function FieldRow({ children }: { children: ReactNode }) {
  return <div className="grid grid-cols-[repeat(auto-fit,minmax(11rem,1fr))] gap-4">{children}</div>;
}
