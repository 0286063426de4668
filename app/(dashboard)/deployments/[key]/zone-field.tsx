"use client";

import { SelectField } from "@/app/_components";
import { useHydrated } from "@/app/_components/browser";

/** The browser lists the zones, which keeps 400 options out of every refresh of the page. */
export function ZoneField({ timeZone }: { timeZone: string }) {
  const others = useHydrated() ? ["UTC", ...Intl.supportedValuesOf("timeZone")] : [];
  const options = [...new Set([timeZone, ...others])];
  return (
    <SelectField name="timeZone" label="Time zone" className="sm:!max-w-44" options={options} defaultValue={timeZone} />
  );
}
