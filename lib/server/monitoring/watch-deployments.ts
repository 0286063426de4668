import { checkHealth } from "./check-health";
import { countLoggedContexts } from "./count-logged-contexts";
import { followStreams } from "./follow-streams";

/** Does at once, and to the end, what the routines do a little at a time. */
export async function watchDeployments(): Promise<void> {
  await followStreams();
  await countLoggedContexts();
  await checkHealth();
}
