export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
/** Always 24 hours. A calendar day in a time zone is lib/day-range's. */
export const DAY_MS = 24 * HOUR_MS;
