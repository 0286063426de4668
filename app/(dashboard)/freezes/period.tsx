import { formatInTimeZone, fromZonedTime } from "date-fns-tz";
import { z } from "zod";
import { Badge, FieldRow, TextField, Time } from "@/app/_components";
import { viewerTimeZone } from "@/app/_server/viewer";
import { timeZoneSchema } from "@/lib/day-range";
import { nowDate } from "@/lib/server/clock";

interface Period {
  from: Date;
  until: Date | null;
}

const localTime = z.iso.datetime({ local: true, error: "Give a date and a time" }).optional();
export const periodForm = z.object({ from: localTime, until: localTime, timeZone: timeZoneSchema });

/** Takes a form's period, typed in the zone that its labels named, as epoch milliseconds. */
export function withPeriod<Form extends z.output<typeof periodForm>>({ from, until, timeZone, ...rest }: Form) {
  const [fromMs, untilMs] = [from, until].map((time) => (time ? fromZonedTime(time, timeZone).getTime() : undefined));
  return { ...rest, fromMs, untilMs };
}

export async function PeriodFields({ period }: { period?: Period }) {
  const timeZone = await viewerTimeZone();
  const typed = (at?: Date | null) => (at ? formatInTimeZone(at, timeZone, "yyyy-MM-dd'T'HH:mm") : undefined);
  return (
    <FieldRow>
      <input type="hidden" name="timeZone" value={timeZone} />
      <TextField
        name="from"
        label={`From (${timeZone})`}
        type="datetime-local"
        defaultValue={typed(period?.from)}
        hint="Blank means now."
      />
      <TextField
        name="until"
        label={`Until (${timeZone})`}
        type="datetime-local"
        defaultValue={typed(period?.until)}
        hint="Blank means no end."
      />
    </FieldRow>
  );
}

export function PeriodText({ period: { from, until } }: { period: Period }) {
  return (
    <>
      <Time at={from} />
      <p className="text-xs text-muted">
        {until ? (
          <>
            until <Time at={until} />
          </>
        ) : (
          "with no end"
        )}
      </p>
    </>
  );
}

export function PeriodBadge({ period: { from, until } }: { period: Period }) {
  if (until && until <= nowDate()) return <Badge>Ended</Badge>;
  return from > nowDate() ? <Badge>Scheduled</Badge> : <Badge tone="info">In force</Badge>;
}
