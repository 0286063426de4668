import { requireActor } from "@/app/_server/require-actor";
import { can } from "@/lib/server/accounts/actor";
import { CheckSection } from "./check-section";
import { CheckpointSection } from "./checkpoint-section";
import { KeySection } from "./key-section";
import { OfflineSection } from "./offline-section";

export const metadata = { title: "Proof" };

export default async function ProofPage() {
  const actor = await requireActor();
  const audits = can(actor, "audit.read");
  return (
    <>
      <CheckSection mayRun={audits} />
      <OfflineSection mayExport={audits} />
      <CheckpointSection mayExport={audits} />
      <KeySection mayRotate={can(actor, "installation.manage")} />
    </>
  );
}
