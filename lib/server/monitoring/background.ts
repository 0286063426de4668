import type { Background } from "../jobs/definitions";
import { checkHealth } from "./check-health";
import { checkInstallation, STALL_MS } from "./check-installation";
import { countLoggedContexts } from "./count-logged-contexts";
import { followStreams } from "./follow-streams";

/** However many products are busy, a turn costs about the same: each is then followed less often, in larger steps. */
const TURN = { streams: 20, forMs: 3_000 };

export const background: Background = {
  routines: {
    "follow-streams": { everyMs: 2_000, run: async () => checkHealth(await followStreams(TURN)) },
    "check-health": { everyMs: 20_000, run: () => checkHealth() },
    "count-logged-contexts": { everyMs: 20_000, run: countLoggedContexts },
    "check-installation": {
      everyMs: 30_000,
      // After any downtime everything is overdue, so the other routines get time to catch up.
      run: async () => process.uptime() * 1_000 > STALL_MS && checkInstallation(),
    },
  },
};
