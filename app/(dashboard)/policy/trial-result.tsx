import { Callout, Table, TextLink } from "@/app/_components";
import { formatCount } from "@/lib/format";
import type { PolicyTrial } from "@/lib/server/policies/try-policy";
import { ChangesTable } from "../launches/_parts/changes-table";
import { StateBadge } from "../launches/_parts/state-badge";

/** What a policy changes, and what it would have made of past launches. Goes in a flush section. */
export function TrialResult({ trial: { changes, tried, affected, stopped } }: { trial: PolicyTrial }) {
  return (
    <>
      <ChangesTable changes={changes} headers={["In force", "Proposed"]} />
      {stopped.length > 0 && (
        <div className="border-t p-4 sm:px-5">
          <Callout tone="bad" title={`This stops ${formatCount(stopped.length, "running product")} at once`}>
            The data behind the certificate would be too old for: {stopped.join(", ")}.
          </Callout>
        </div>
      )}
      <p className="border-y px-4 py-3 font-medium sm:px-5">
        {tried === 0
          ? "There is no past launch to try it on."
          : `Tried on ${formatCount(tried, "past launch", "past launches")}: the gates would have answered differently for ${affected.length || "none"}.`}
      </p>
      {affected.length > 0 && (
        <Table
          label="Launches that it would affect"
          rows={affected}
          columns={[
            {
              header: "Launch",
              cell: ({ id, productName, number }) => (
                <TextLink href={`/launches/${id}`}>
                  {productName}: launch {number}
                </TextLink>
              ),
            },
            { header: "State", cell: ({ state }) => <StateBadge state={state} /> },
            { header: "Would now fail", cell: ({ newlyFails }) => newlyFails.join("; ") || "—" },
            { header: "Would now pass", cell: ({ newlyPasses }) => newlyPasses.join("; ") || "—" },
          ]}
        />
      )}
    </>
  );
}
