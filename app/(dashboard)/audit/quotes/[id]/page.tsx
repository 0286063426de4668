import {
  Badge,
  Columns,
  FormDialog,
  Lead,
  PageHeader,
  PrintButton,
  ReasonBadge,
  Section,
  TextField,
  Time,
} from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { formatMoney } from "@/lib/format";
import { can } from "@/lib/server/accounts/actor";
import { explainQuote } from "@/lib/server/audit/explain-quote";
import { ChainFacts } from "../../_parts/chain-facts";
import { hrefWith } from "../../_parts/read-query";
import { whyThisPrice } from "../../_parts/why-this-price";
import { compare } from "../../actions";
import { CustomerSection } from "./customer-section";
import { DecisionSection } from "./decision-section";
import { ProofSection, ReplaySection } from "./evidence-sections";

export const metadata = { title: "Quote" };

export default async function QuotePage({ params }: { params: Promise<{ id: string }> }) {
  const actor = await requireActor();
  const quote = await explainQuote(actor, (await params).id);
  const { row, event, started, chain } = quote;
  const money = (minor: number) => formatMoney(minor, row.product.currency);
  const gapMinor = event.priceMinor - event.baselineMinor;
  return (
    <>
      <PageHeader
        breadcrumbs={[
          { label: "Audit trail", href: "/audit/quotes" },
          { label: row.product.name, href: hrefWith("/audit/quotes", { product: row.product.key }) },
        ]}
        title={`Quote ${row.id}`}
        badge={
          <>
            <ReasonBadge reason={event.reason} />
            {row.product.simulated && <Badge icon={false}>Simulated</Badge>}
          </>
        }
        description={
          <>
            {row.product.name}, <Time at={event.atMs} style="second" />
          </>
        }
        actions={
          <>
            <FormDialog
              action={compare}
              hidden={{ first: row.id }}
              trigger="Compare"
              title="Compare with another quote"
              submit="Compare the two"
            >
              <TextField
                name="other"
                required
                autoComplete="off"
                label={can(actor, "audit.read") ? "The other customer, order or quote id" : "The other quote’s id"}
                hint={can(actor, "audit.read") && "For a customer, this takes their quote nearest in time."}
              />
            </FormDialog>
            <PrintButton />
          </>
        }
      />
      <Lead>
        This customer was offered <strong>{money(event.priceMinor)}</strong>,{" "}
        {gapMinor === 0
          ? event.reason === "learned" || event.reason === "random"
            ? "which is also the baseline price"
            : "the baseline price"
          : `${money(Math.abs(gapMinor))} ${gapMinor > 0 ? "above" : "below"} the baseline price of ${money(event.baselineMinor)}`}
        . {whyThisPrice(event, started)}
      </Lead>
      <Columns>
        <DecisionSection quote={quote} />
        <div className="space-y-6">
          <CustomerSection quote={quote} />
          <ReplaySection quote={quote} />
          <ProofSection quote={quote} />
        </div>
      </Columns>
      <Section title="Who authorized it" description="From the log of past prices to the start of the launch.">
        <ChainFacts started={started} chain={chain} />
      </Section>
    </>
  );
}
