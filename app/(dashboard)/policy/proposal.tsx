import { ActionForm, Actions, Section, SubmitButton, Time } from "@/app/_components";
import { can, type Actor } from "@/lib/server/accounts/actor";
import type { PolicyRecord } from "@/lib/server/policies/queries";
import { tryPolicy } from "@/lib/server/policies/try-policy";
import { decide } from "./actions";
import { TrialResult } from "./trial-result";

export async function Proposal({ actor, proposal, author }: { actor: Actor; proposal: PolicyRecord; author: string }) {
  const own = proposal.proposedBy === actor.id;
  return (
    <Section
      title="A looser policy is waiting for a second person"
      description={
        <>
          {author}, <Time at={proposal.createdAt} />: {proposal.reason}
        </>
      }
      actions={
        can(actor, "policy.review") && (
          <ActionForm action={decide} hidden={{ id: proposal.id }}>
            <Actions>
              {!own && (
                <SubmitButton name="adopt" value="true">
                  Approve the change
                </SubmitButton>
              )}
              <SubmitButton name="adopt" value="false" variant="secondary">
                {own ? "Withdraw it" : "Reject it"}
              </SubmitButton>
            </Actions>
          </ActionForm>
        )
      }
      flush
    >
      <TrialResult trial={await tryPolicy(actor, proposal.policy)} />
    </Section>
  );
}
