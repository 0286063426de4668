import { formatInTimeZone } from "date-fns-tz";
import { ConfirmDialog, FieldRow, TextField } from "@/app/_components";
import { now } from "@/lib/server/clock";
import { exclude } from "./actions";

interface ExcludeDialogProps {
  productKey: string;
  timeZone: string;
  /** The outage to start from. */
  outage?: { fromMs: number; untilMs: number | null };
}

export function ExcludeDialog({ productKey, timeZone, outage }: ExcludeDialogProps) {
  const local = (atMs: number) => formatInTimeZone(atMs, timeZone, "yyyy-MM-dd'T'HH:mm:ss");
  const field = { type: "datetime-local", step: 1, required: true };
  return (
    <ConfirmDialog
      small
      trigger={outage ? "Exclude the outage" : "Exclude a window"}
      title="Exclude a window from learning"
      description="Quotes made in this window will not train the model or count towards a health check. They stay in the budget and the audit trail. This cannot be undone."
      submit="Exclude"
      action={exclude}
      hidden={{ productKey, timeZone }}
    >
      <FieldRow>
        <TextField {...field} name="from" label="From" hint={timeZone} defaultValue={outage && local(outage.fromMs)} />
        <TextField {...field} name="until" label="Until" defaultValue={local((outage?.untilMs ?? now()) + 999)} />
      </FieldRow>
    </ConfirmDialog>
  );
}
