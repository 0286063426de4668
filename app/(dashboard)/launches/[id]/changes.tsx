import { Section, TextLink } from "@/app/_components";
import { diffTerms } from "@/lib/policy/describe-terms";
import { LAUNCH_STATE_LABELS } from "@/lib/policy/launch-state";
import type { AssessedLaunch } from "@/lib/server/launches/assess-launches";
import { ChangesTable } from "../_parts/changes-table";

export function Changes({ launch, live }: { launch: AssessedLaunch; live: AssessedLaunch | null }) {
  const { revision } = launch;
  const previous = launch.revisions.at(-2);
  return (
    <>
      {previous && (
        <Section title={`Changed in revision ${revision.number}`} flush>
          <ChangesTable
            changes={diffTerms(previous.terms, revision.terms)}
            headers={[`Revision ${previous.number}`, `Revision ${revision.number}`]}
            empty="The terms are the same. It was made again to take in changes to the product."
          />
        </Section>
      )}
      {live && (
        <Section
          title="Against what is live"
          description={
            <>
              <TextLink href={`/launches/${live.id}`}>Launch {live.number}</TextLink> is{" "}
              {LAUNCH_STATE_LABELS[live.state].toLowerCase()}
              {live.endedCause ? `: ${live.endedCause}` : "."}
            </>
          }
          flush
        >
          <ChangesTable
            changes={diffTerms(live.revision.terms, revision.terms)}
            headers={[`Launch ${live.number}`, "This launch"]}
            empty="The terms are the same."
          />
        </Section>
      )}
    </>
  );
}
