import { Badge, ButtonLink, Code, Columns, Facts, Lead, PageHeader, Section, Table, Time } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { formatCount } from "@/lib/format";
import { BUILT_IN_GATES } from "@/lib/policy/gates/run-gates";
import { LIMITS } from "@/lib/policy/organisation-policy";
import { formatLimit } from "@/lib/policy/policy-changes";
import { can } from "@/lib/server/accounts/actor";
import { actorNames } from "@/lib/server/accounts/queries";
import { listPolicies, readPolicy } from "@/lib/server/policies/queries";
import { LIMIT_GROUPS } from "./limit-groups";
import { Proposal } from "./proposal";

export const metadata = { title: "Policy" };

export default async function PolicyPage() {
  const actor = await requireActor("view");
  const [{ policy, policyVersion }, records] = await Promise.all([readPolicy(), listPolicies()]);
  const names = await actorNames(records.flatMap((record) => [record.proposedBy, record.decidedBy]));
  return (
    <>
      <PageHeader
        title="Policy"
        badge={<Badge icon={false}>Version {policyVersion}</Badge>}
        description="The limits that every launch is checked against. Loosening any of them takes a second person."
        actions={can(actor, "policy.write") && <ButtonLink href="/policy/edit">Edit the policy</ButtonLink>}
      />
      <Lead>
        A launch may put its floor at most <strong>{formatLimit("maxBeta", policy.maxBeta)}</strong> below certified
        revenue, and risk <strong>{formatLimit("maxAllowanceDays", policy.maxAllowanceDays)}</strong> of that revenue
        once. It takes <strong>{formatCount(policy.quorum, "approval")}</strong>.
      </Lead>
      {records
        .filter(({ status }) => status === "proposed")
        .map((proposal) => (
          <Proposal key={proposal.id} actor={actor} proposal={proposal} author={names[proposal.proposedBy]} />
        ))}
      <Columns>
        {LIMIT_GROUPS.map(({ title, description, names: limits }) => (
          <Section key={title} title={title} description={description} className="h-full">
            <dl className="divide-y">
              {limits.map((name) => (
                <div key={name} className="flex justify-between gap-4 py-2 last:pb-0">
                  <dt>{LIMITS[name].label}</dt>
                  <dd className="whitespace-nowrap font-medium tabular-nums">{formatLimit(name, policy[name])}</dd>
                </div>
              ))}
            </dl>
          </Section>
        ))}
        <Section
          title="Your own rules"
          description={policy.rules.length === 0 && "None yet. An admin can add conditions of their own."}
          className="h-full"
        >
          {policy.rules.length > 0 && (
            <Facts
              items={policy.rules.map((rule) => ({
                label: rule.name,
                value: <Code>{rule.expression}</Code>,
                hint: rule.remedy,
              }))}
            />
          )}
        </Section>
        <Section title="Integrity gates" description="No policy or waiver sets these aside." className="h-full">
          <ul className="list-disc space-y-1 pl-5">
            {BUILT_IN_GATES.filter((gate) => gate.integrity).map((gate) => (
              <li key={gate.id}>{gate.title}</li>
            ))}
          </ul>
        </Section>
      </Columns>
      <Section title="History" flush>
        <Table
          label="History"
          rows={records.filter(({ status }) => status !== "proposed")}
          empty="The defaults have not been changed."
          columns={[
            {
              header: "Version",
              cell: ({ version, status }) =>
                version ?? <Badge>{status === "rejected" ? "Not adopted" : "Outdated"}</Badge>,
            },
            {
              header: "Change",
              className: "min-w-64",
              cell: ({ changes, reason }) => (
                <>
                  <p>{reason}</p>
                  {changes.map(({ label, before, after }) => (
                    <p key={label} className="text-xs text-muted">
                      {label}: {before ?? "none"} → {after ?? "removed"}
                    </p>
                  ))}
                </>
              ),
            },
            { header: "Proposed by", cell: ({ proposedBy }) => names[proposedBy] },
            { header: "Decided by", cell: ({ decidedBy }) => (decidedBy ? names[decidedBy] : "—") },
            { header: "When", cell: ({ decidedAt, createdAt }) => <Time at={decidedAt ?? createdAt} /> },
          ]}
        />
      </Section>
    </>
  );
}
