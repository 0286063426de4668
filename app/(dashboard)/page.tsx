import { AutoRefresh, ButtonLink, Lead, PageHeader } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { can } from "@/lib/server/accounts/actor";
import { readInbox } from "@/lib/server/launches/queries";
import { listAlerts } from "@/lib/server/monitoring/list-alerts";
import { readPortfolio } from "@/lib/server/monitoring/read-portfolio";
import { FirstSteps } from "./_portfolio/first-steps";
import { NeedsYou } from "./_portfolio/needs-you";
import { ProductTable } from "./_portfolio/product-table";
import { Summary } from "./_portfolio/summary";
import { StopAllControl } from "./launches/deployment-controls";

export const metadata = { title: "Portfolio" };

export default async function PortfolioPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireActor();
  const [products, { alerts }, inbox] = await Promise.all([readPortfolio(), listAlerts(), readInbox(actor)]);
  const isServing = products.some(({ serving }) => serving && serving.quotes > 0);
  const mayAdd = can(actor, "products.write");
  return (
    <>
      <AutoRefresh everyMs={10_000} />
      <PageHeader
        title="Portfolio"
        actions={
          <>
            <StopAllControl actor={actor} />
            {mayAdd && products.length > 0 && <ButtonLink href="/products/new">Add a product</ButtonLink>}
          </>
        }
      />
      <Lead>
        {isServing ? (
          <Summary products={products} />
        ) : (
          "Floorline learns better prices from your past ones, and keeps revenue above a floor that you approve."
        )}
      </Lead>
      {!isServing && <FirstSteps products={products} mayAdd={mayAdd} />}
      <NeedsYou products={products} alerts={alerts} inbox={inbox} showEmpty={isServing} />
      {products.length > 0 && (
        <ProductTable products={products} launches={inbox.launches} filters={await readFilters(searchParams)} />
      )}
    </>
  );
}
