import { ActionForm, ButtonLink, Code, PageHeader, Section, Table, TextArea, TextField } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { RULE_VARIABLES } from "@/lib/policy/custom-rules";
import { LIMITS } from "@/lib/policy/organisation-policy";
import { readDraft } from "@/lib/server/policies/draft-policy";
import { readPolicy } from "@/lib/server/policies/queries";
import { toPercentage } from "../../launches/_parts/form-units";
import { tryDraft } from "../actions";
import { LIMIT_GROUPS } from "../limit-groups";
import { RuleFields } from "./rule-fields";

export const metadata = { title: "Edit the policy" };

const UNITS = { share: "%", days: "days", count: undefined };

export default async function EditPolicyPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireActor("policy.write");
  const inForce = await readPolicy();
  const draft = (await readFilters(searchParams)).draft ? await readDraft(actor) : null;
  const policy = draft?.policy ?? inForce.policy;
  return (
    <>
      <PageHeader
        breadcrumbs={[{ label: "Policy", href: "/policy" }]}
        title="Edit the policy"
        description="You will see what it would have made of past launches before anything is saved."
      />
      <ActionForm
        action={tryDraft}
        hidden={{ basedOn: inForce.policyVersion }}
        submit="Try on past launches"
        secondary={<ButtonLink href="/policy">Cancel</ButtonLink>}
      >
        {LIMIT_GROUPS.map(({ title, description, names }) => (
          <Section key={title} title={title} description={description}>
            <div className="grid items-end gap-4 sm:grid-cols-2 xl:grid-cols-3">
              {names.map((name) => {
                const { label, unit } = LIMITS[name];
                const value = unit === "share" ? toPercentage(policy[name]) : policy[name];
                return (
                  <TextField
                    key={name}
                    name={name}
                    label={label}
                    type="number"
                    unit={UNITS[unit]}
                    defaultValue={value}
                    required
                  />
                );
              })}
            </div>
          </Section>
        ))}
        <Section
          title="Your own rules"
          description="Each is a condition in CEL, the Common Expression Language, that must be true of a launch."
        >
          <RuleFields initial={policy.rules} />
          <details>
            <summary className="mb-2 font-medium">What a rule can read</summary>
            <Table
              label="What a rule can read"
              rows={Object.entries(RULE_VARIABLES)}
              columns={[
                { header: "Name", className: "whitespace-nowrap", cell: ([name]) => <Code>{name}</Code> },
                { header: "Type", cell: ([, [type]]) => type },
                { header: "Meaning (money is in major units)", cell: ([, [, meaning]]) => meaning },
              ]}
            />
          </details>
        </Section>
        <Section>
          <TextArea name="reason" label="Reason for the change" defaultValue={draft?.reason} required />
        </Section>
      </ActionForm>
    </>
  );
}
