import { formatCount, formatPercent, formatTime } from "@/lib/format";

/** With two decimals, so that a value just past its limit does not read as equal to it. */
export const percent = (share: number): string => formatPercent(share, 2);

export const counted = (amount: number, noun: string): string => formatCount(Math.round(amount * 10) / 10, noun);

export const utcDay = (atMs: number): string => `${formatTime(atMs, "UTC", "date")} (UTC)`;

export const rampStepName = (share: number): string => (share === 0 ? "Shadow" : percent(share));
