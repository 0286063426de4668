import { Button, Facts, Lead, Section } from "@/app/_components";
import { DAY_MS } from "@/lib/durations";
import { highestBaselineMinor } from "@/lib/engine/baseline";
import { rungCount, rungPrice } from "@/lib/engine/ladder";
import { floorTerms, leastAllowanceMinor, suggestedAllowanceMinor } from "@/lib/engine/reserve";
import { formatCount, formatDuration, formatMoney, formatPercent } from "@/lib/format";
import { quotesPerWindow } from "@/lib/simulate/what-if-terms";
import type { WhatIfPanelProps } from "./what-if-panel";

/** What follows from the terms by arithmetic alone, and so needs no server. */
export function FloorPreview({ terms, currency, offersPerDay, estimateMinor, onSuggest }: WhatIfPanelProps) {
  const { ladder, allowanceMinor } = terms;
  const money = (minor: number) => formatMoney(minor, currency);
  const floor = floorTerms(
    terms.certificate.lowerBoundMinor,
    highestBaselineMinor(terms.baseline),
    terms.beta,
    terms.delta,
  );
  const leastMinor = leastAllowanceMinor(floor);
  const suggestedMinor = suggestedAllowanceMinor(floor, quotesPerWindow(terms, offersPerDay));
  const days = (minor: number) =>
    `${formatDuration((DAY_MS * minor) / (estimateMinor * offersPerDay))} of baseline revenue`;
  const rungs = rungCount(ladder);
  const shown = rungs <= 6 ? [...Array(rungs).keys()] : [0, 1, 2, null, rungs - 1];
  return (
    <Section title="With these values">
      <Lead>
        {allowanceMinor < leastMinor ? (
          <>
            There is no promise with an allowance below <strong>{money(leastMinor)}</strong>.
          </>
        ) : (
          <>
            With {formatPercent(1 - terms.delta)} confidence, revenue stays above{" "}
            <strong>{money(floor.floorMinor)}</strong> an offer, less an allowance of{" "}
            <strong>{money(allowanceMinor)}</strong>.
          </>
        )}
      </Lead>
      <Facts
        items={[
          {
            label: "Effective tolerance",
            value: formatPercent(1 - floor.floorMinor / estimateMinor),
            hint: `How far the floor is below the baseline’s estimated ${money(estimateMinor)} an offer: β and the certificate’s radius together.`,
          },
          {
            label: "Ladder",
            value: shown.map((rung) => (rung === null ? "…" : money(rungPrice(ladder, rung)))).join(", "),
            hint: formatCount(rungs, "rung"),
          },
          {
            label: "Least allowance",
            value: money(leastMinor),
            hint: `Covers the baseline’s own bad luck. ${days(leastMinor)}.`,
          },
          {
            label: "Suggested allowance",
            value: (
              <span className="flex flex-wrap items-center gap-2">
                {money(suggestedMinor)}
                {onSuggest && suggestedMinor !== allowanceMinor && (
                  <Button small onClick={() => onSuggest({ allowanceMinor: suggestedMinor })}>
                    Use this allowance
                  </Button>
                )}
              </span>
            ),
            hint: `Lets the learner price a full window of quotes from the start. ${days(suggestedMinor)}.`,
          },
        ]}
      />
    </Section>
  );
}
