import type { EventOf, QuoteEvent } from "@/lib/engine/events";
import { rungCount } from "@/lib/engine/ladder";
import { formatMoney, formatPercent } from "@/lib/format";

/** The reason for a price in plain words. */
export function whyThisPrice(event: QuoteEvent, { terms }: EventOf<"started">): string {
  const money = (minor: number) => formatMoney(minor, terms.currency);
  const { lowestMinor, highestMinor } = terms.ladder;
  const rungs = `the ${rungCount(terms.ladder)} approved prices from ${money(lowestMinor)} to ${money(highestMinor)}`;
  switch (event.reason) {
    case "learned":
      return `The model chose it from ${rungs}, as the most promising for this customer’s inputs.`;
    case "random":
      return event.drawChance === 1 && terms.randomShare < 1
        ? `It was drawn at random from ${rungs}, because the model had seen too few customers with such inputs.`
        : `It was drawn at random from ${rungs}. The launch sets ${formatPercent(event.drawChance)} of the learner’s prices that way, whoever the customer is.`;
    case "forced":
      return `The safety gate forced the baseline: the budget of ${money(event.coverMinor)} was below the ${money(event.reserveMinor)} reserve needed to risk another price.`;
    case "holdout":
      return `The customer is in the ${formatPercent(event.holdoutChance)} holdout, chosen by a keyed hash of their id, who always get the baseline so that lift can be measured.`;
    case "outside-ramp":
      return "The launch was still ramping up, and did not yet include this customer.";
    case "shadow":
      return `The launch was in shadow, where everyone gets the baseline.${event.shadowMinor === null ? "" : ` The learner would have charged ${money(event.shadowMinor)}.`}`;
    case "stopped":
      return "The deployment had been stopped, so everyone got the baseline.";
    case "frozen":
      return "A price freeze was in force, which capped or pinned every price.";
    case "jurisdiction":
      return "A rule for the customer’s jurisdiction required the baseline.";
    case "opt-out":
      return "The customer had opted out of learned prices.";
    case "unusable-context":
      return "An input that the model needs was missing or of the wrong type, so the baseline was used.";
    case "collecting":
      return "The model was still collecting data and had no price to prefer, so the baseline was used.";
  }
}
