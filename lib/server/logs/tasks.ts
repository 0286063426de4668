import { prepareLog } from "@/lib/logs/prepare-log";

export const tasks = { prepareLog };
