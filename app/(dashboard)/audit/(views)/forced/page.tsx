import { z } from "zod";
import { Pager, Section } from "@/app/_components";
import type { SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { formatDuration, formatMoney } from "@/lib/format";
import { can } from "@/lib/server/accounts/actor";
import { cursorSchema } from "@/lib/server/audit/cursor";
import { EPISODE_GAP_MS, listEpisodes } from "@/lib/server/audit/forced-episodes";
import { rangesFor, scopeSchema } from "@/lib/server/audit/quote-filters";
import { withEvents } from "@/lib/server/audit/read-quote";
import { searchQuotes } from "@/lib/server/audit/search-quotes";
import { listDeployedProducts } from "@/lib/server/audit/streams";
import { EpisodeTable } from "../../_parts/episode-table";
import { QuotePager, QuoteTable } from "../../_parts/quote-table";
import { readQuery } from "../../_parts/read-query";
import { CsvLink, Filters, NothingLaunched, PeriodFields, ProductField } from "../../_parts/scope-fields";

export const metadata = { title: "Forced baseline plays" };

const querySchema = scopeSchema.extend({
  after: cursorSchema.optional(),
  before: z.coerce.number().pipe(z.int().min(0)).optional(),
});

export default async function ForcedPage({ searchParams }: { searchParams: SearchParams }) {
  const exports = can(await requireActor(), "audit.read");
  const products = await listDeployedProducts();
  if (products.length === 0) return <NothingLaunched />;
  const { given, filters, problem } = await readQuery(querySchema, searchParams);
  const product = given.product ?? (await productLastForced()) ?? products[0].key;
  return (
    <>
      <Filters problem={problem}>
        <ProductField products={products} chosen={product} />
        <PeriodFields given={given} />
      </Filters>
      {filters && <ForcedPlays query={{ ...filters, product }} exports={exports} />}
    </>
  );
}

async function productLastForced(): Promise<string | undefined> {
  return (await searchQuotes({ reason: "forced", timeZone: "UTC" }, { limit: 1 })).quotes.at(0)?.product.key;
}

async function ForcedPlays({
  query: { after, before, ...scope },
  exports,
}: {
  query: z.infer<typeof querySchema>;
  exports: boolean;
}) {
  const [range] = await rangesFor(scope);
  const [{ episodes, next }, page] = await Promise.all([
    listEpisodes(range, before),
    searchQuotes({ ...scope, reason: "forced" }, { after, limit: 25 }),
  ]);
  return (
    <>
      <Section
        flush
        title="Episodes"
        description={`The safety gate forces the baseline price whenever the budget would fall below its reserve. An episode ends after ${formatDuration(EPISODE_GAP_MS)} with none forced.`}
        actions={exports && <CsvLink list="forced-episodes" query={scope} />}
      >
        <EpisodeTable episodes={episodes} currency={range.currency} />
        <Pager param="before" next={next} />
      </Section>
      {page.quotes.length > 0 && (
        <Section
          flush
          title="Forced baseline plays"
          actions={exports && <CsvLink list="quotes" query={{ ...scope, reason: "forced" }} />}
        >
          <QuoteTable
            label="Forced baseline plays"
            quotes={await withEvents(page.quotes)}
            details={[
              { header: "Budget", numeric: true, cell: ({ event }) => formatMoney(event.coverMinor, range.currency) },
              {
                header: "Reserve",
                numeric: true,
                cell: ({ event }) => formatMoney(event.reserveMinor, range.currency),
              },
            ]}
          />
          <QuotePager page={page} />
        </Section>
      )}
    </>
  );
}
