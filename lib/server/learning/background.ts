import type { Background } from "../jobs/definitions";
import { queueDueRefits } from "./queue-due-refits";
import { refitDeployment } from "./refit-deployment";

export const background: Background = {
  jobs: { refit: ({ streamId }: { streamId: number }) => refitDeployment(streamId) },
  routines: { "queue-refits": { everyMs: 2_000, run: queueDueRefits } },
};
