import { FieldRow, SelectField, TextField } from "@/app/_components";
import { HOUR_MS, MINUTE_MS } from "@/lib/durations";
import { formatDuration } from "@/lib/format";

const WINDOWS_MS = [1, 5, 15, 30, 60, 360, 1_440, 4_320, 10_080, 20_160, 43_200].map((minutes) => minutes * MINUTE_MS);

export function TrafficFields({
  offersPerDay = 1_000,
  windowMs = HOUR_MS,
  unitCost,
}: {
  offersPerDay?: number;
  windowMs?: number;
  unitCost?: number;
}) {
  const windows = [...new Set([...WINDOWS_MS, windowMs])].sort((left, right) => left - right);
  return (
    <FieldRow>
      <TextField
        name="offersPerDay"
        label="Offers a day"
        type="number"
        min={1}
        required
        defaultValue={offersPerDay}
        hint="Roughly how many prices you show."
      />
      <SelectField
        name="windowMs"
        label="Time to decide"
        defaultValue={windowMs}
        options={windows.map((ms) => ({ value: String(ms), label: formatDuration(ms) }))}
        hint="A customer keeps their price this long. After it, an offer counts as turned down."
      />
      <TextField
        name="unitCost"
        label="Unit cost (optional)"
        type="number"
        min={0}
        defaultValue={unitCost}
        hint="Lets a launch be checked for prices below cost."
      />
    </FieldRow>
  );
}
