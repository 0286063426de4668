import { Lead, PageHeader, PrintButton, Section, Table } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { featureValue } from "@/lib/engine/features";
import { REASON_LABELS } from "@/lib/engine/reasons";
import { formatMoney, signedMoney } from "@/lib/format";
import { compareQuotes, type Cause, type Comparison } from "@/lib/server/audit/compare-quotes";
import { inputText } from "../_parts/input-text";
import { SideBySide } from "./side-by-side";

export const metadata = { title: "Compare quotes" };

export default async function ComparePage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireActor();
  const { first = "", second = "" } = await readFilters(searchParams);
  const { sides, sameProduct, causes } = await compareQuotes(actor, first, second);
  const [one, other] = sides.map(({ event, row }) => formatMoney(event.priceMinor, row.product.currency));
  const signed = (minor: number) => signedMoney(minor, sides[0].row.product.currency);
  const [largest] = causes.toSorted((a, b) => Math.abs(b.amountMinor) - Math.abs(a.amountMinor));
  return (
    <>
      <PageHeader
        breadcrumbs={[
          { label: "Audit trail", href: "/audit/quotes" },
          { label: first, href: `/audit/quotes/${first}` },
        ]}
        title="Compare two quotes"
        actions={<PrintButton />}
      />
      <Lead>
        One customer was offered <strong>{one}</strong> and the other <strong>{other}</strong>.{" "}
        {!sameProduct ? (
          "The quotes are for different products."
        ) : !largest ? (
          "There is no gap to explain."
        ) : (
          <>
            {causes.length === 1 ? "The whole gap comes from" : "The largest part of the gap comes from"}{" "}
            <strong>{describeCause(largest, sides).name}</strong>.
            {largest.kind !== "rule" &&
              causes.some(({ kind }) => kind === "rule") &&
              " A rule set one of the prices, so this rests on what the model would have offered."}
          </>
        )}
      </Lead>
      {causes.length > 0 && (
        <Section
          flush
          title={`From ${one} to ${other}`}
          description="Found by changing one thing at a time and pricing again. Where inputs act together, their shares depend on this order."
        >
          <Table
            label="Causes of the gap"
            rows={causes.map((cause) => ({ ...cause, ...describeCause(cause, sides) }))}
            columns={[
              { header: "Cause", cell: ({ name }) => name, className: "font-medium first-letter:uppercase" },
              { header: "What differed", cell: ({ detail }) => detail, className: "min-w-56" },
              { header: "Effect", numeric: true, cell: ({ amountMinor }) => signed(amountMinor) },
            ]}
          />
        </Section>
      )}
      <SideBySide sides={sides} />
    </>
  );
}

function describeCause(
  { kind, quoteId, feature }: Cause,
  sides: Comparison["sides"],
): { name: string; detail: string } {
  switch (kind) {
    case "chance":
      return {
        name: "chance",
        detail: `${quoteId} was drawn at random, in place of the price that the model would have chosen.`,
      };
    case "rule": {
      const { reason } = sides[sides[0].row.id === quoteId ? 0 : 1].event;
      return {
        name: `a rule (${REASON_LABELS[reason].toLowerCase()})`,
        detail: `${quoteId} was not priced by the model.`,
      };
    }
    case "feature": {
      const values = sides.map(({ customer }) => inputText(featureValue(customer?.features ?? {}, feature ?? "")));
      return {
        name: `the input “${feature}”`,
        detail: `The same model prices “${values.join("” and “")}” differently.`,
      };
    }
    case "inputs":
      return { name: "their inputs", detail: "The same model prices the two customers differently." };
    case "baseline":
      return { name: "the baseline price", detail: "The company’s own pricing rule gave them different prices." };
    case "model":
      return {
        name: sides[1].modelAtMs > sides[0].modelAtMs ? "a newer model" : "an older model",
        detail: "The model was refitted between the quotes, and prices the same inputs differently.",
      };
    case "revision":
      return { name: "another launch", detail: "The quotes were made under different approved revisions." };
    case "unknown":
      return { name: "causes that can no longer be told apart", detail: "A customer’s inputs have been erased." };
  }
}
