import { Section, SelectField, TextField } from "@/app/_components";
import type { SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { REASON_LABELS, REASONS } from "@/lib/engine/reasons";
import { can } from "@/lib/server/accounts/actor";
import { cursorSchema } from "@/lib/server/audit/cursor";
import { quoteFiltersSchema } from "@/lib/server/audit/quote-filters";
import { searchQuotes } from "@/lib/server/audit/search-quotes";
import { listDeployedProducts } from "@/lib/server/audit/streams";
import { QuotePager, QuoteTable } from "../../_parts/quote-table";
import { readQuery } from "../../_parts/read-query";
import { CsvLink, Filters, NothingLaunched, PeriodFields, ProductField } from "../../_parts/scope-fields";

export const metadata = { title: "Quotes" };

const querySchema = quoteFiltersSchema.extend({ after: cursorSchema.optional() });
const REASON_OPTIONS = [
  { value: "", label: "Any reason" },
  ...REASONS.map((value) => ({ value, label: REASON_LABELS[value] })),
];
const OUTCOME_OPTIONS = [
  { value: "", label: "Any outcome" },
  { value: "bought", label: "Bought" },
  { value: "paid-above-baseline", label: "Paid above the baseline" },
  { value: "refunded", label: "Refunded" },
  { value: "voided", label: "Voided" },
];

export default async function QuotesPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireActor();
  const products = await listDeployedProducts();
  if (products.length === 0) return <NothingLaunched />;
  const { given, filters, problem } = await readQuery(querySchema, searchParams);
  const page = filters && (await searchQuotes(filters, { after: filters.after }));
  return (
    <>
      <Filters problem={problem}>
        <ProductField all products={products} chosen={given.product} />
        <SelectField name="reason" label="Reason" defaultValue={given.reason} options={REASON_OPTIONS} />
        <SelectField name="only" label="Outcome" defaultValue={given.only} options={OUTCOME_OPTIONS} />
        <TextField type="number" min={0} name="lowest" label="Lowest price" defaultValue={given.lowest} />
        <TextField type="number" min={0} name="highest" label="Highest price" defaultValue={given.highest} />
        <PeriodFields withTime given={given} />
      </Filters>
      {page && (
        <Section
          flush
          title="Quotes"
          actions={can(actor, "audit.read") && <CsvLink list="quotes" query={{ ...filters, after: undefined }} />}
        >
          <QuoteTable
            label="Quotes"
            quotes={page.quotes}
            empty={page.next ? "No match so far." : "No quote matches these filters."}
          />
          <QuotePager page={page} />
        </Section>
      )}
    </>
  );
}
