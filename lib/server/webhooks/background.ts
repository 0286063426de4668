import { HOUR_MS } from "@/lib/durations";
import type { Background } from "../jobs/definitions";
import { queueDeliveries } from "./queue-deliveries";
import { pruneDeliveries, sendDeliveries } from "./send-deliveries";

export const background: Background = {
  routines: {
    "deliver-webhooks": { everyMs: 2_000, run: () => queueDeliveries().then(sendDeliveries) },
    "prune-webhook-log": { everyMs: HOUR_MS, run: pruneDeliveries },
  },
};
