"use client";

import { useId, useState, type ReactNode } from "react";
import { ActionForm, Outcome, type ActionFormProps } from "./action-form";
import type { ActionSuccess } from "./action-result";
import { Button, type ButtonLook } from "./button";
import { TextArea } from "./fields";
import { useToast } from "./toast";

interface FormDialogProps extends Pick<ActionFormProps, "action" | "hidden" | "variant" | "small" | "children"> {
  /** The label of the button that opens it. */
  trigger: ReactNode;
  triggerVariant?: ButtonLook["variant"];
  title: string;
  description?: ReactNode;
  submit: string;
}

function showModal(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) dialog.showModal();
}

/** A form in a modal dialog. It closes when the action succeeds, unless there is something to reveal. */
export function FormDialog({ trigger, triggerVariant, small, title, description, ...form }: FormDialogProps) {
  const id = useId();
  const [open, setOpen] = useState(false);
  const [revealed, setRevealed] = useState<ActionSuccess | null>(null);
  const toast = useToast();
  // Closing the element, rather than removing it, returns focus to the trigger.
  const close = () => (document.getElementById(id) as HTMLDialogElement | null)?.close();
  const onSuccess = (result: ActionSuccess) => {
    if (result.reveal) return setRevealed(result);
    close();
    if (result.notice) toast(result.notice);
  };
  const onClose = () => {
    setOpen(false);
    setRevealed(null);
  };
  return (
    <>
      <Button variant={triggerVariant} small={small} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {trigger}
      </Button>
      {open && (
        <dialog
          id={id}
          ref={showModal}
          onClose={onClose}
          aria-labelledby={`${id}-title`}
          className="!m-auto w-[32rem] max-w-[calc(100vw-2rem)] space-y-4 whitespace-normal rounded-xl border bg-surface p-5 text-left text-sm font-normal text-ink shadow-xl backdrop:bg-black/50"
        >
          <div>
            <h2 id={`${id}-title`} className="text-base font-semibold">
              {title}
            </h2>
            {description && !revealed && <div className="mt-1 text-muted">{description}</div>}
          </div>
          {revealed ? (
            <>
              <Outcome result={{ ok: true, ...revealed }} />
              <Button autoFocus onClick={close}>
                Done
              </Button>
            </>
          ) : (
            <ActionForm {...form} onSuccess={onSuccess} secondary={<Button onClick={close}>Cancel</Button>} />
          )}
        </dialog>
      )}
    </>
  );
}

/** Asks before a change, and sends why in the field `reason`. */
export function ConfirmDialog({
  reasonLabel = "Reason",
  children,
  ...props
}: FormDialogProps & { reasonLabel?: string }) {
  return (
    <FormDialog {...props}>
      {children}
      <TextArea
        name="reason"
        label={reasonLabel}
        required
        hint="Kept in the audit trail for good, so leave out personal data."
      />
    </FormDialog>
  );
}
