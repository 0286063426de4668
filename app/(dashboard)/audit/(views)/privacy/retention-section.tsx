import { Facts, FormDialog, Section, TextField } from "@/app/_components";
import { formatCount } from "@/lib/format";
import { LEAST_RETENTION_DAYS, readRetention } from "@/lib/server/audit/retention";
import { saveRetention } from "../../actions";

export async function RetentionSection({ mayChange }: { mayChange: boolean }) {
  const { quoteDays, logDays } = await readRetention();
  const kept = (days: number | undefined, since: string) =>
    days ? `Erased ${formatCount(days, "day")} after ${since}` : "Kept until someone erases it";
  const field = { type: "number", min: LEAST_RETENTION_DAYS, step: 1, unit: "days", hint: "Leave blank to keep it." };
  return (
    <Section
      title="Retention"
      description="Customers’ ids and inputs can be erased by age. The events themselves are kept for good."
      actions={
        mayChange && (
          <FormDialog
            action={saveRetention}
            trigger="Change"
            title="Change retention"
            description="Data that is already older than this is erased within the hour, and cannot be brought back."
            submit="Save"
          >
            <TextField {...field} name="quoteDays" label="Keep customer data in quotes for" defaultValue={quoteDays} />
            <TextField
              {...field}
              name="logDays"
              label="Keep customer data in imported logs for"
              defaultValue={logDays}
            />
          </FormDialog>
        )
      }
    >
      <Facts
        items={[
          {
            label: "In quotes",
            value: kept(quoteDays, "the quote"),
            hint: quoteDays && "Never before its window and its period for lift have ended.",
          },
          {
            label: "In imported logs",
            value: kept(logDays, "the import"),
            hint: logDays && "Its prices and outcomes stay, so its certificates still reproduce.",
          },
        ]}
      />
    </Section>
  );
}
