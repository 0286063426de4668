import type { Background } from "../jobs/definitions";
import { tidyEmbeddedDatabase } from "./tidy-embedded-database";

export const background: Background = {
  routines: { "tidy-database": { everyMs: 10_000, run: tidyEmbeddedDatabase } },
};
