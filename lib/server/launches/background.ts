import { MINUTE_MS } from "@/lib/durations";
import type { Background } from "../jobs/definitions";
import { expireLaunches } from "./withdraw-launch";

export const background: Background = { routines: { "expire-launches": { everyMs: MINUTE_MS, run: expireLaunches } } };
