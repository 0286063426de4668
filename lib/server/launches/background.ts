import type { Background } from "../jobs/definitions";
import { expireLaunches } from "./withdraw-launch";

export const background: Background = { routines: { "expire-launches": { everyMs: 60_000, run: expireLaunches } } };
