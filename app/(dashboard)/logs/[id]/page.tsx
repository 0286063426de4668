import {
  ButtonLink,
  Callout,
  Columns,
  Facts,
  Hash,
  JobProgress,
  Lead,
  PageHeader,
  Section,
  Stat,
  Stats,
  TextLink,
  Time,
} from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { formatCount, formatMoney, formatNumber, formatPercent } from "@/lib/format";
import type { LogSummary } from "@/lib/logs/log-summary";
import { can } from "@/lib/server/accounts/actor";
import { actorNames } from "@/lib/server/accounts/queries";
import { findKeptUpload, readLogView, type LogView } from "@/lib/server/logs/queries";
import { readLoggingPolicy, readProduct } from "@/lib/server/products/queries";
import { PolicyFacts } from "../../products/[key]/_policy/policy-facts";
import { LogBadge } from "../log-badge";
import { RecordsSection } from "./records-section";
import { RejectionsSection } from "./rejections-section";

export const metadata = { title: "Log" };

export default async function LogPage({
  params,
  searchParams,
}: {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}) {
  const actor = await requireActor();
  const log = await readLogView((await params).id);
  const { id, summary, blocker, failure, policyVersion } = log;
  const product = await readProduct(log.productKey);
  const { policy } = await readLoggingPolicy(product.id, policyVersion);
  const home = `/products/${product.key}`;
  const canWrite = can(actor, "products.write");
  const uploadId = await findKeptUpload(id);
  const retry = canWrite && (
    <ButtonLink href={`${home}/logs/new${uploadId ? `?upload=${uploadId}` : ""}`}>
      {uploadId ? "Change the answers or the file" : "Import again"}
    </ButtonLink>
  );
  const breadcrumbs = [
    { label: "Products", href: "/products" },
    { label: product.name, href: home },
    { label: "Logs", href: `${home}/logs` },
  ];
  const certify = summary && !blocker && can(actor, "certificates.issue") && (
    <ButtonLink href={`${home}/certificates/new?log=${id}`} variant="primary">
      Issue a certificate
    </ButtonLink>
  );

  return (
    <>
      <PageHeader title={log.name} breadcrumbs={breadcrumbs} badge={<LogBadge log={log} />} actions={certify} />
      {log.status === "importing" && (
        <Section>
          {log.jobId ? <JobProgress jobId={log.jobId} label="Importing" /> : "Its records are being stored."}
        </Section>
      )}
      {failure && (
        <Callout tone="bad" title="The file was not imported" action={retry}>
          {failure}.
        </Callout>
      )}
      {blocker && (
        <Callout tone="warn" title="This log cannot be certified" action={retry}>
          {blocker}.
        </Callout>
      )}
      {summary && <Overview log={log} summary={summary} currency={product.currency} />}
      {summary && log.rows.rejected > 0 && (
        <RejectionsSection log={log} causes={summary.rejectionCauses} showsRows={canWrite} />
      )}
      <Columns>
        <Section
          title="Logging policy"
          actions={<TextLink href={`${home}/policies/${policyVersion}`}>Version {policyVersion}</TextLink>}
        >
          <PolicyFacts policy={policy} />
        </Section>
        <Section title="Source" actions={summary && <TextLink href={`${home}/certificates`}>Certificates</TextLink>}>
          <Facts
            items={[
              {
                label: "Imported",
                value: <Time at={log.createdAtMs} />,
                hint: `By ${(await actorNames([log.createdBy]))[log.createdBy]}`,
              },
              summary && { label: "Format", value: summary.format },
              log.newestOfferMs !== null && { label: "Newest offer", value: <Time at={log.newestOfferMs} /> },
              log.hash !== null && {
                label: "Hash",
                value: <Hash value={log.hash} />,
                hint: "The same for the same records, in any order or format",
              },
              log.rows.erased > 0 && {
                label: "Erased",
                value: formatCount(log.rows.erased, "record"),
                hint: "They keep only their prices and outcome",
              },
            ]}
          />
        </Section>
      </Columns>
      {summary && (
        <RecordsSection
          actor={actor}
          format={summary.format}
          logId={id}
          policy={policy}
          query={await readFilters(searchParams)}
        />
      )}
    </>
  );
}

function Overview({
  log: { rows, blocker },
  summary,
  currency,
}: {
  log: LogView;
  summary: LogSummary;
  currency: string;
}) {
  const { sales, revenueMinor, baselineRows, firstOffers, lowestPriceMinor, highestPriceMinor } = summary;
  const money = (minor: number) => formatMoney(minor, currency);
  const prices =
    lowestPriceMinor === highestPriceMinor
      ? money(lowestPriceMinor)
      : `prices from ${money(lowestPriceMinor)} to ${money(highestPriceMinor)}`;
  return (
    <>
      {!blocker && (
        <Lead>
          {formatCount(rows.used, "offer")} at {prices} earned{" "}
          <strong>{formatMoney(revenueMinor / rows.used || 0, currency)} an offer</strong>.
        </Lead>
      )}
      <Stats>
        <Stat
          label="Rows used"
          value={formatNumber(rows.used)}
          hint={firstOffers < rows.used && `${formatNumber(firstOffers)} are a customer's first offer`}
        />
        <Stat
          label="Rows rejected"
          value={formatNumber(rows.rejected)}
          hint={`Of ${formatNumber(rows.used + rows.rejected)} in all`}
        />
        <Stat label="Sold" value={formatPercent(sales / rows.used)} hint={formatCount(sales, "sale")} />
        <Stat
          label="At the baseline price"
          value={formatPercent(baselineRows / rows.used)}
          hint={formatCount(baselineRows, "offer")}
        />
      </Stats>
    </>
  );
}
