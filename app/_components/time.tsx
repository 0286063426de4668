"use client";

import { useRouter } from "next/navigation";
import { createContext, use, useEffect, type ReactNode } from "react";
import { formatTime, type TimeStyle } from "@/lib/format";
import { rememberPreference } from "./browser";

const TimeZone = createContext("UTC");

/** Tells the server the browser's zone, so that times and day filters agree wherever they are worked out. */
export function TimeZoneProvider({ timeZone, children }: { timeZone: string; children: ReactNode }) {
  const router = useRouter();
  useEffect(() => {
    const actual = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (actual === timeZone) return;
    rememberPreference("time-zone", actual);
    router.refresh();
  }, [router, timeZone]);
  return <TimeZone value={timeZone}>{children}</TimeZone>;
}

export function useTimeZone(): string {
  return use(TimeZone);
}

export function Time({ at, style }: { at: number | Date; style?: TimeStyle }) {
  const exact = new Date(at).toISOString();
  return (
    <time dateTime={exact} title={exact} className="whitespace-nowrap tabular-nums" suppressHydrationWarning>
      {formatTime(at, useTimeZone(), style)}
    </time>
  );
}
