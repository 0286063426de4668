import { ButtonLink, Section } from "@/app/_components";
import type { SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { formatPercent } from "@/lib/format";
import { can } from "@/lib/server/accounts/actor";
import { cursorSchema } from "@/lib/server/audit/cursor";
import { scopeSchema } from "@/lib/server/audit/quote-filters";
import { withEvents } from "@/lib/server/audit/read-quote";
import { searchQuotes } from "@/lib/server/audit/search-quotes";
import { listDeployedProducts } from "@/lib/server/audit/streams";
import { QuotePager, QuoteTable } from "../../_parts/quote-table";
import { hrefWith, readQuery } from "../../_parts/read-query";
import { CsvLink, Filters, NothingLaunched, PeriodFields, ProductField } from "../../_parts/scope-fields";

export const metadata = { title: "Randomized prices" };

export default async function RandomizedPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireActor();
  const products = await listDeployedProducts();
  if (products.length === 0) return <NothingLaunched />;
  const { given, filters, problem } = await readQuery(
    scopeSchema.extend({ after: cursorSchema.optional() }),
    searchParams,
  );
  const page = filters && (await searchQuotes({ ...filters, reason: "random" }, { after: filters.after }));
  const scope = { product: given.product, from: given.from, until: given.until, timeZone: given.timeZone };
  return (
    <>
      <Filters problem={problem}>
        <ProductField all products={products} chosen={given.product} />
        <PeriodFields given={given} />
      </Filters>
      {page && (
        <Section
          flush
          title="Randomized prices"
          description="Each was drawn from the approved ladder, by a number that was fixed before the launch."
          actions={
            <>
              <ButtonLink small href={hrefWith("/audit/reports", scope)}>
                Test the frequencies
              </ButtonLink>
              {can(actor, "audit.read") && <CsvLink list="quotes" query={{ ...scope, reason: "random" }} />}
            </>
          }
        >
          <QuoteTable
            label="Randomized prices"
            quotes={await withEvents(page.quotes)}
            empty="No price was drawn at random in this period."
            details={[
              {
                header: "Why drawn",
                className: "whitespace-nowrap",
                cell: ({ event }) => (event.drawChance === 1 ? "To learn" : `${formatPercent(event.drawChance)} share`),
              },
              { header: "Probability", numeric: true, cell: ({ event }) => formatPercent(event.probability, 2) },
              { header: "Draw", numeric: true, cell: ({ event }) => event.draw?.toFixed(6) },
            ]}
          />
          <QuotePager page={page} />
        </Section>
      )}
    </>
  );
}
