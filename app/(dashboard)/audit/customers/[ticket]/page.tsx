import { ButtonLink, Callout, EmptyState, PageHeader, Section, Table, TextLink } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { formatMoney } from "@/lib/format";
import { can } from "@/lib/server/accounts/actor";
import { cursorSchema } from "@/lib/server/audit/cursor";
import { coversProduct, listHolds } from "@/lib/server/audit/legal-holds";
import { lookUp, openTicket } from "@/lib/server/audit/look-ups";
import { QuotePager, QuoteTable } from "../../_parts/quote-table";
import { CsvLink } from "../../_parts/scope-fields";
import { CustomerControls } from "./customer-controls";

export const metadata = { title: "Look-up" };

export default async function CustomerPage({
  params,
  searchParams,
}: {
  params: Promise<{ ticket: string }>;
  searchParams: SearchParams;
}) {
  const actor = await requireActor("audit.read");
  const { ticket } = await params;
  const id = openTicket(actor, ticket);
  const after = cursorSchema.safeParse((await readFilters(searchParams)).after).data;
  const { asCustomer, asOrder, logRows, optedOut } = await lookUp(actor, id, after);
  const isCustomer = asCustomer.quotes.length > 0 || logRows.length > 0 || optedOut || after !== undefined;
  const productKeys = [
    ...asCustomer.quotes.map(({ product }) => product.key),
    ...logRows.map(({ productKey }) => productKey),
  ];
  const held = (await listHolds(actor)).find(
    (hold) => hold.customerId === id || productKeys.some((key) => coversProduct(hold, key)),
  );
  return (
    <>
      <PageHeader
        breadcrumbs={[{ label: "Audit trail", href: "/audit/quotes" }]}
        title={
          <span className="break-all">
            {isCustomer ? `Customer ${id}` : asOrder.length > 0 ? `Order ${id}` : "No match"}
          </span>
        }
        description="This look-up is recorded in the trail under your name, without the id."
        actions={
          isCustomer && (
            <CustomerControls
              id={id}
              ticket={ticket}
              mayErase={can(actor, "customers.erase")}
              isHeld={held !== undefined}
            />
          )
        }
      />
      {held && (
        <Callout tone="warn" title="On legal hold">
          This customer cannot be erased until the hold for “{held.matter}” is released.
        </Callout>
      )}
      {optedOut && <Callout title="Opted out">This customer gets the baseline price on every product.</Callout>}
      {asOrder.length > 0 && (
        <Section flush title="Quotes of the order with this id">
          <QuoteTable label="Quotes of the order" quotes={asOrder} />
        </Section>
      )}
      {isCustomer && (
        <Section flush title="Quotes" actions={<CsvLink list="quotes" query={{ ticket }} />}>
          <QuoteTable
            label="Quotes of the customer"
            quotes={asCustomer.quotes}
            empty="This customer has had no quote."
          />
          <QuotePager page={asCustomer} />
        </Section>
      )}
      {logRows.length > 0 && (
        <Section
          flush
          title="Records in imported logs"
          description={logRows.length > 100 && "The first 100. The export has them all."}
        >
          <Table
            label="Records in imported logs"
            rows={logRows.slice(0, 100)}
            columns={[
              { header: "Log", cell: ({ logId, logName }) => <TextLink href={`/logs/${logId}`}>{logName}</TextLink> },
              { header: "Product", cell: ({ productKey }) => productKey },
              { header: "Price", numeric: true, cell: ({ priceMinor, currency }) => formatMoney(priceMinor, currency) },
              { header: "Outcome", cell: ({ bought }) => (bought ? "Bought" : "Not bought") },
            ]}
          />
        </Section>
      )}
      {!isCustomer && asOrder.length === 0 && (
        <Section flush>
          <EmptyState
            title={<span className="break-all">Nothing is held under “{id}”</span>}
            action={<ButtonLink href="/audit/quotes">Filter by price and time</ButtonLink>}
          >
            No quote, order, customer or log record has this id. Ids must match exactly, and an erased customer’s are
            gone.
          </EmptyState>
        </Section>
      )}
    </>
  );
}
