import { ButtonLink, Callout, EmptyState, PageHeader, Pager, Section, Tabs } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { formatCount } from "@/lib/format";
import { listLaunches, readInbox } from "@/lib/server/launches/queries";
import { LaunchTable } from "./_parts/launch-table";
import { StopAllControl } from "./deployment-controls";

export const metadata = { title: "Reviews" };

export default async function ReviewsPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireActor("view");
  const { view, after } = await readFilters(searchParams);
  const inbox = await readInbox(actor);
  const [mine, others] = [inbox.launches.filter(({ task }) => task), inbox.launches.filter(({ task }) => !task)];
  const all = view === "all" && (await listLaunches({ after }));
  const start = <ButtonLink href="/products">Choose a product</ButtonLink>;
  return (
    <>
      <PageHeader
        title="Reviews"
        description="No price changes until its launch has passed the gates and someone other than its requester has approved it."
        actions={<StopAllControl actor={actor} />}
      />
      <Tabs
        label="Launches"
        tabs={[
          { label: "Inbox", href: "/launches", count: mine.length + inbox.policyProposals, current: !all },
          { label: "All launches", href: "/launches?view=all", current: Boolean(all) },
        ]}
      />
      {all ? (
        <Section flush>
          <LaunchTable
            label="All launches"
            launches={all.launches}
            empty={
              <EmptyState title="No launch has been requested" action={start}>
                A launch is requested from a product that has a certificate.
              </EmptyState>
            }
          />
          <Pager next={all.next} />
        </Section>
      ) : (
        <>
          {inbox.policyProposals > 0 && (
            <Callout
              tone="warn"
              action={
                <ButtonLink small href="/policy">
                  Review the policy
                </ButtonLink>
              }
            >
              A looser policy needs a second person: {formatCount(inbox.policyProposals, "proposal")} waiting.
            </Callout>
          )}
          <Section title="Waiting for you" flush>
            <LaunchTable
              label="Waiting for you"
              launches={mine}
              empty={
                <EmptyState title="No launch needs you">
                  One appears here when it is yours to review, fix, accept or start.
                </EmptyState>
              }
            />
          </Section>
          {others.length > 0 && (
            <Section title="Waiting for others" flush>
              <LaunchTable label="Waiting for others" launches={others} empty={null} />
            </Section>
          )}
        </>
      )}
    </>
  );
}
