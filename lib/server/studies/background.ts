import type { Background } from "../jobs/definitions";
import { runTask } from "../workers/run-task";
import type { StudyJob } from "./start-study";

export const background: Background = {
  jobs: { study: ({ settings }: StudyJob, { progress }) => runTask("runStudy", settings, { progress }) },
};
