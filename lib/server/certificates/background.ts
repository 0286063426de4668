import type { Background } from "../jobs/definitions";
import { runReproduction } from "./reproduce-certificate";
import { runAttempt } from "./run-attempt";

export const background: Background = {
  jobs: { "certificate.issue": runAttempt, "certificate.reproduce": runReproduction },
};
