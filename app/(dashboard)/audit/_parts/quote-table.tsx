import type { ReactNode } from "react";
import { Pager, ReasonBadge, Table, TextLink, Time, type Column } from "@/app/_components";
import { formatCount, formatMoney } from "@/lib/format";
import type { QuotePage, QuoteRow } from "@/lib/server/audit/search-quotes";
import { now } from "@/lib/server/clock";

export function QuoteLink({ id }: { id: string }) {
  return (
    <TextLink href={`/audit/quotes/${id}`} className="whitespace-nowrap font-mono text-xs">
      {id}
    </TextLink>
  );
}

export function outcomeOf({ outcome, refundedMinor, replacedBy, closesAtMs, product }: QuoteRow): string {
  const refund = refundedMinor > 0 ? `, ${formatMoney(refundedMinor, product.currency)} refunded` : "";
  if (outcome === "bought") return `Bought${refund}`;
  if (outcome === "late") return `Bought after the window${refund}`;
  if (replacedBy !== null) return "Voided";
  return outcome === null && closesAtMs > now() ? "Open" : "Not bought";
}

interface QuoteTableProps<Row> {
  label: string;
  quotes: Row[];
  /** Shown in place of the reason, for a list of one reason. */
  details?: Column<Row>[];
  empty?: ReactNode;
}

export function QuoteTable<Row extends QuoteRow>({ label, quotes, details, empty }: QuoteTableProps<Row>) {
  return (
    <Table<Row>
      label={label}
      rows={quotes}
      rowKey={(quote) => quote.id}
      empty={empty}
      columns={[
        { header: "Quote", cell: ({ id }) => <QuoteLink id={id} /> },
        { header: "Time", cell: ({ atMs }) => <Time at={atMs} style="second" /> },
        { header: "Product", cell: ({ product }) => product.name, className: "whitespace-nowrap" },
        {
          header: "Price",
          numeric: true,
          cell: (quote) => formatMoney(quote.priceMinor, quote.product.currency),
          className: "font-medium",
        },
        {
          header: "Baseline",
          numeric: true,
          cell: (quote) => formatMoney(quote.baselineMinor, quote.product.currency),
        },
        ...(details ?? [{ header: "Reason", cell: ({ reason }: Row) => <ReasonBadge reason={reason} /> }]),
        { header: "Outcome", cell: outcomeOf, className: "whitespace-nowrap" },
      ]}
    />
  );
}

export function QuotePager({ page }: { page: QuotePage }) {
  const count = `${formatCount(page.quotes.length, "quote")}, newest first`;
  const summary =
    page.searchedToMs === null ? (
      page.quotes.length > 0 && count
    ) : (
      <>
        {count}. Searched back to <Time at={page.searchedToMs} style="second" />: the next page looks further, and the
        CSV covers it all.
      </>
    );
  return <Pager next={page.next} summary={summary} />;
}
