import { MINUTE_MS } from "@/lib/durations";
import type { Background } from "../jobs/definitions";
import { revealFinishedPeriods } from "./reveal-finished-periods";
import { settleDeployments } from "./settle-deployment";
import { voidFrozenQuotes } from "./void-frozen-quotes";

export const background: Background = {
  routines: {
    settle: { everyMs: 500, run: settleDeployments },
    "void-frozen-quotes": { everyMs: 5_000, run: voidFrozenQuotes },
    "reveal-draws": { everyMs: MINUTE_MS, run: revealFinishedPeriods },
  },
};
