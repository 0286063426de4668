import { redirect } from "next/navigation";
import { ActionForm, ButtonLink, Callout, PageHeader, Section } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { hashOf } from "@/lib/ledger/canonical";
import { readDraft } from "@/lib/server/policies/draft-policy";
import { tryPolicy } from "@/lib/server/policies/try-policy";
import { propose } from "../actions";
import { TrialResult } from "../trial-result";

export const metadata = { title: "Try the policy" };

export default async function TrialPage() {
  const actor = await requireActor("policy.write");
  const draft = await readDraft(actor);
  if (!draft) redirect("/policy/edit");
  const trial = await tryPolicy(actor, draft.policy);
  const loosens = trial.changes.some((change) => change.loosens);
  return (
    <>
      <PageHeader
        breadcrumbs={[{ label: "Policy", href: "/policy" }]}
        title="Before you save"
        description={draft.reason}
      />
      <Section flush>
        <TrialResult trial={trial} />
      </Section>
      <Callout tone={loosens ? "warn" : "info"}>
        {loosens
          ? "This loosens the policy, so it takes effect only when a second person approves it."
          : "Nothing here is looser, so it takes effect at once."}{" "}
        Launches that have not started must then be revised and approved again. Running ones meet it at their next ramp
        step, except for the age of their certificate's data, which applies at once.
      </Callout>
      <ActionForm
        action={propose}
        hidden={{ draftHash: hashOf(draft) }}
        submit={loosens ? "Send for approval" : `Adopt as version ${draft.basedOn + 1}`}
        secondary={<ButtonLink href="/policy/edit?draft=1">Keep editing</ButtonLink>}
      />
    </>
  );
}
