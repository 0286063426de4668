import { RiRocketLine } from "@remixicon/react";
import { AutoRefresh, ButtonLink, Callout, Columns, EmptyState, PageHeader, Section } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { viewerTimeZone } from "@/app/_server/viewer";
import { formatCount, formatDuration, formatNumber, formatPercent } from "@/lib/format";
import { isRefusal } from "@/lib/refusal";
import { readDeployment } from "@/lib/server/deployments/queries";
import { byUrgency, listAlerts } from "@/lib/server/monitoring/list-alerts";
import { readReport } from "@/lib/server/monitoring/read-report";
import { readProduct } from "@/lib/server/products/queries";
import { AlertList } from "../../_monitoring/alert-list";
import { StageBadge } from "../../_monitoring/stage-badge";
import { DeploymentControls } from "../../launches/deployment-controls";
import { BetterAnswer } from "./better-answer";
import { FloorCharts } from "./floor-charts";
import { ModelCharts } from "./model-charts";
import { MoneyStats } from "./money-stats";
import { PredictionChart, PriceChart } from "./price-charts";
import { RangeFilter } from "./range-filter";
import { ReasonMix } from "./reason-mix";
import { RevenueChange } from "./revenue-change";
import { SafeAnswer } from "./safe-answer";
import { Timeline } from "./timeline";
import { openView } from "./view";

export const metadata = { title: "Deployment" };

const BREADCRUMBS = [{ label: "Portfolio", href: "/" }];
const NOTABLE_BACKLOG = 200_000;

export default async function DeploymentPage(props: { params: Promise<{ key: string }>; searchParams: SearchParams }) {
  const actor = await requireActor();
  const product = await readProduct((await props.params).key);
  const { key, name, unitCostMinor = null } = product;
  const [deployment, { alerts }] = await Promise.all([
    readDeployment({ productId: product.id }),
    listAlerts({ product: key }),
  ]);
  if (!deployment) return <NotLaunched productKey={key} name={name} />;

  const filters = await readFilters(props.searchParams);
  const viewerZone = await viewerTimeZone();
  const read = async (filter: typeof filters) => {
    const timeZone = filter.timeZone ?? viewerZone;
    return openView(
      product,
      deployment,
      await readReport(deployment, { ...filter, timeZone }, unitCostMinor),
      timeZone,
    );
  };
  // A slip in the range must not hide the alerts or the Stop button.
  const asked = await read(filters).catch((error) => (isRefusal(error) ? error : Promise.reject(error)));
  const view = isRefusal(asked) ? await read({}) : asked;
  const { terms, counters, report, money, timeZone } = view;
  const { lowestMinor, highestMinor, stepMinor } = terms.ladder;
  return (
    <>
      <AutoRefresh />
      <PageHeader
        title={name}
        breadcrumbs={BREADCRUMBS}
        badge={<StageBadge stage={view.stage} rampShare={terms.ramp[counters.rampStep]} budget={view.promise.first} />}
        description={`Prices from ${money(lowestMinor)} to ${money(highestMinor)} in steps of ${money(stepMinor)} · ${formatPercent(terms.holdoutShare)} holdout · quotes settle after ${formatDuration(terms.windowMs)}`}
        actions={
          <>
            <ButtonLink href={`/products/${key}`}>Product</ButtonLink>
            <DeploymentControls actor={actor} productKey={key} />
          </>
        }
      />
      {alerts.length > 0 && (
        <Section flush title={formatCount(alerts.length, "open alert")}>
          <AlertList hideProduct alerts={alerts.toSorted(byUrgency)} actor={actor} timeZone={timeZone} />
        </Section>
      )}
      {counters.quotes === 0 && (
        <Callout
          title="Waiting for the first quote"
          action={<ButtonLink href={`/products/${key}/integrate`}>Connect checkout</ButtonLink>}
        >
          The charts appear when checkout asks for a price.
        </Callout>
      )}
      {report.backlog > NOTABLE_BACKLOG && (
        <Callout>The charts are catching up: {formatNumber(report.backlog)} events to go.</Callout>
      )}
      <div className="grid grid-cols-1 gap-6 lg:grid-cols-2">
        <SafeAnswer view={view} />
        <BetterAnswer view={view} />
      </div>
      {counters.quotes > 0 && (
        <RangeFilter view={view} filters={filters} problem={isRefusal(asked) ? asked.message : null} />
      )}
      {counters.quotes > 0 && report.total.quotes === 0 && (
        <Section>
          <EmptyState title="No quotes in this range">New quotes take a few seconds to appear.</EmptyState>
        </Section>
      )}
      {report.total.quotes > 0 && (
        <>
          <FloorCharts view={view} />
          <MoneyStats view={view} />
          <ReasonMix view={view} />
          <div className="grid grid-cols-1 gap-6 lg:grid-cols-2">
            <PriceChart view={view} />
            <PredictionChart view={view} />
          </div>
        </>
      )}
      <ModelCharts view={view} />
      <Columns>
        <RevenueChange view={view} />
        <Timeline view={view} actor={actor} />
      </Columns>
    </>
  );
}

function NotLaunched({ productKey, name }: { productKey: string; name: string }) {
  const action = (
    <ButtonLink variant="primary" href={`/products/${productKey}/launches`}>
      See its launches
    </ButtonLink>
  );
  return (
    <>
      <PageHeader title={name} breadcrumbs={BREADCRUMBS} />
      <Section>
        <EmptyState icon={<RiRocketLine />} title="Not launched yet" action={action}>
          Once a launch is approved and started, this page shows whether it is safe and whether it is better.
        </EmptyState>
      </Section>
    </>
  );
}
