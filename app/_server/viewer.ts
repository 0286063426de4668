import { cookies } from "next/headers";
import { timeZoneSchema } from "@/lib/day-range";

/** The browser's IANA zone, which it reports in a cookie. */
export async function viewerTimeZone(): Promise<string> {
  return timeZoneSchema.catch("UTC").parse((await cookies()).get("time-zone")?.value);
}

export async function viewerTheme(): Promise<"light" | "dark" | "system"> {
  const theme = (await cookies()).get("theme")?.value;
  return theme === "light" || theme === "dark" ? theme : "system";
}
