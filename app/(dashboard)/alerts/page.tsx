import { RiShieldCheckLine } from "@remixicon/react";
import { AutoRefresh, ButtonLink, EmptyState, PageHeader, Pager, Section, Tabs, TextLink } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { viewerTimeZone } from "@/app/_server/viewer";
import { can } from "@/lib/server/accounts/actor";
import { byUrgency, listAlerts } from "@/lib/server/monitoring/list-alerts";
import { AlertList } from "../_monitoring/alert-list";
import { CheckTable } from "./check-table";

export const metadata = { title: "Alerts" };

export default async function AlertsPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireActor();
  const filters = await readFilters(searchParams);
  const { alerts, next } = await listAlerts(filters);
  const isOpen = filters.status !== "resolved";
  const { product } = filters;
  const href = (status: string) => `/alerts?${new URLSearchParams({ status, ...(product && { product }) })}`;
  return (
    <>
      <AutoRefresh />
      <PageHeader
        title="Alerts"
        description={
          product ? (
            <>
              For {product} only. <TextLink href="/alerts">Show every product</TextLink>
            </>
          ) : (
            "What the health checks have found. An alert resolves by itself when its cause is gone."
          )
        }
        actions={
          can(actor, "installation.manage") && (
            <ButtonLink href="/settings/webhooks">Send to Slack or a webhook</ButtonLink>
          )
        }
      />
      <Tabs
        label="Status"
        tabs={[
          { label: "Open", href: href("open"), current: isOpen },
          { label: "Resolved", href: href("resolved"), current: !isOpen },
        ]}
      />
      <Section flush>
        {alerts.length > 0 ? (
          <AlertList
            alerts={isOpen ? alerts.toSorted(byUrgency) : alerts}
            actor={actor}
            timeZone={await viewerTimeZone()}
          />
        ) : (
          <EmptyState icon={<RiShieldCheckLine />} title={isOpen ? "No open alerts" : "No resolved alerts"}>
            {isOpen ? "The checks below run on every deployment, all the time." : "Past alerts are kept here."}
          </EmptyState>
        )}
        <Pager next={next} />
      </Section>
      <CheckTable actor={actor} />
    </>
  );
}
