import { redirect } from "next/navigation";
import { PageHeader } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { isOpen } from "@/lib/policy/launch-state";
import { can } from "@/lib/server/accounts/actor";
import { readAnalysis, readLaunch } from "@/lib/server/launches/queries";
import { crumbsTo } from "../../_parts/crumbs";
import { asShown } from "../launch-props";
import { TuningForm } from "./tuning-form";

export const metadata = { title: "Set β and ε" };

export default async function WhatIfPage({ params }: { params: Promise<{ id: string }> }) {
  const actor = await requireActor("launches.start");
  const launch = await readLaunch((await params).id);
  if (!isOpen(launch.state)) redirect(`/launches/${launch.id}`);
  const { logId } = await readAnalysis(launch.revision.id);
  const adjusts = can(actor, "launches.review") && !launch.tally.requesters.includes(actor.id);
  return (
    <>
      <PageHeader
        breadcrumbs={crumbsTo(launch)}
        title="Set β and ε"
        description={`Try values freely. Saving makes a new revision, reruns the gates and clears its approvals. ${adjusts ? "You can still approve it, and a second person must then accept it." : "Someone else must then approve it."}`}
      />
      <TuningForm key={launch.revision.hash} hidden={asShown(launch)} facts={launch.facts} logId={logId} />
    </>
  );
}
