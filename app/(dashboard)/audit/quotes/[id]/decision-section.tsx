import { Facts, Hash, Section, Time } from "@/app/_components";
import { formatMoney, formatPercent } from "@/lib/format";
import { quoteId } from "@/lib/ledger/quote-id";
import type { QuoteExplanation } from "@/lib/server/audit/explain-quote";
import { outcomeOf, QuoteLink } from "../../_parts/quote-table";

const LANES = {
  admitted: "It covered the reserve, so the safety gate admitted this quote.",
  baseline: "A baseline quote enters the budget when its window closes.",
  uncharged: "This quote is not charged to the budget.",
};

export function DecisionSection({ quote }: { quote: QuoteExplanation }) {
  const { row, event, model, started, stopped } = quote;
  const money = (minor: number) => formatMoney(minor, row.product.currency);
  const link = (seq: number) => <QuoteLink id={quoteId(row.product.streamId, seq)} />;
  return (
    <Section title="The decision">
      <Facts
        items={[
          {
            label: "Price",
            value: money(event.priceMinor),
            hint: event.personalised ? "A personal input could affect it." : "No personal input could affect it.",
          },
          { label: "Baseline price", value: money(event.baselineMinor) },
          {
            label: "Outcome",
            value: outcomeOf(row),
            hint: (
              <>
                The offer’s window runs to <Time at={event.closesAtMs} style="second" />
              </>
            ),
          },
          event.replaces !== null && {
            label: "Replaces",
            value: link(event.replaces),
            hint: "A freeze or an opt-out voided that quote.",
          },
          row.replacedBy !== null &&
            row.replacedBy !== row.seq && { label: "Replaced by", value: link(row.replacedBy) },
          stopped && { label: "Stopped", value: stopped.cause, hint: <Time at={stopped.atMs} /> },
          {
            label: "Probability",
            value: formatPercent(event.probability, 2),
            hint: `The chance of this price, given the model and the gate.${event.holdoutChance > 0 ? ` Separately, ${formatPercent(event.holdoutChance)} of customers are held out.` : ""}`,
          },
          {
            label: "Draw",
            value: event.draw === null ? "None: chance had no part" : event.draw.toFixed(12),
            hint:
              event.draw !== null &&
              (event.drawChance === 1
                ? "A number from 0 to 1, which picks the rung."
                : `A number from 0 to 1. Below ${event.drawChance}, it picks a rung at random.`),
          },
          {
            label: "Budget",
            value: money(event.coverMinor),
            hint: `What was left if this and every open admitted quote earned nothing more. ${event.reason === "forced" ? "" : LANES[event.lane]}`,
          },
          {
            label: "Reserve",
            value: money(event.reserveMinor),
            hint: "What the gate keeps back, so that the baseline’s own bad luck cannot break the floor.",
          },
          {
            label: "Offer",
            value: event.first ? "The customer’s first" : "A later one",
            hint: !event.first && "Later offers have a budget of their own, outside the promise.",
          },
          {
            label: "Model",
            value: <Hash value={event.model} />,
            hint:
              model.hash === started.terms.warmStartHash ? (
                `The ${started.terms.learner.kind} learner’s approved warm start.`
              ) : (
                <>
                  The {started.terms.learner.kind} learner, as refitted <Time at={model.atMs} />
                </>
              ),
          },
          {
            label: "Notice",
            value: event.notice ?? "None",
            hint: event.notice && "Sent to the shop, to show beside the price.",
          },
        ]}
      />
    </Section>
  );
}
