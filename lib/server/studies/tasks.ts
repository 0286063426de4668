import { runStudy } from "@/lib/simulate/studies/run-study";

export const tasks = { runStudy };
