import { ButtonLink, Columns, ConfirmDialog, PageHeader, Time } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { isOpen } from "@/lib/policy/launch-state";
import { can } from "@/lib/server/accounts/actor";
import { readAnalysis, readLaunch, readLiveLaunch } from "@/lib/server/launches/queries";
import { readTimeline } from "@/lib/server/launches/read-timeline";
import { StateBadge } from "../_parts/state-badge";
import { withdraw } from "./actions";
import { Changes } from "./changes";
import { Decision } from "./decision";
import { Gates } from "./gates";
import { Objections } from "./objections";
import { PromiseSummary } from "./promise-summary";
import { Shortfalls } from "./shortfalls";
import { TermsList } from "./terms-list";
import { Timeline } from "./timeline";
import { WarmStart } from "./warm-start";

export const metadata = { title: "Launch" };

export default async function LaunchPage({ params }: { params: Promise<{ id: string }> }) {
  const actor = await requireActor("view");
  const launch = await readLaunch((await params).id);
  const { product, revision } = launch;
  const open = isOpen(launch.state);
  const [analysis, live, { entries, names }] = await Promise.all([
    readAnalysis(revision.id),
    open ? readLiveLaunch(product.key) : null,
    readTimeline(launch),
  ]);
  const active = open || launch.state === "running";
  const allPass = launch.gates.every((gate) => gate.status === "passed");
  const view = { actor, launch, names };
  const mayRequest = can(actor, "launches.request");
  return (
    <>
      <PageHeader
        breadcrumbs={[
          { label: "Reviews", href: "/launches" },
          { label: product.name, href: `/products/${product.key}/launches` },
        ]}
        title={`${product.name}: launch ${launch.number}`}
        badge={<StateBadge state={launch.state} />}
        description={
          <>
            Revision {revision.number}. Requested by {names[launch.requestedBy]} on <Time at={launch.createdAt} />.
            {product.simulated && " This product is simulated."}
          </>
        }
        actions={
          launch.startedAt
            ? can(actor, "audit.read") && (
                <ButtonLink href={`/audit/evidence?launch=${launch.id}`}>Evidence pack</ButtonLink>
              )
            : open &&
              mayRequest && (
                <>
                  <ButtonLink href={`/launches/${launch.id}/revise`}>Revise</ButtonLink>
                  <ConfirmDialog
                    trigger="Withdraw"
                    title="Withdraw this launch"
                    description="It can never start, and its approvals lapse. Its terms can be copied into a new request."
                    action={withdraw}
                    hidden={{ launchId: launch.id }}
                    submit="Withdraw it"
                    variant="danger"
                  />
                </>
              )
        }
      />
      <PromiseSummary launch={launch} whatIf={analysis.whatIf} />
      {active && <Objections launch={launch} live={live} />}
      <Decision {...view} />
      <Columns aside>
        <div className="min-w-0 space-y-6">
          {active && !allPass && <Gates {...view} />}
          <Changes launch={launch} live={live} />
          {open && <Shortfalls launch={launch} />}
          {active && allPass && <Gates {...view} />}
          {revision.terms.learner.kind !== "collect" && (
            <WarmStart terms={revision.terms} summary={analysis.warmStart} />
          )}
        </div>
        <div className="min-w-0 space-y-6">
          <TermsList launch={launch} />
          <Timeline {...view} entries={entries} />
        </div>
      </Columns>
    </>
  );
}
