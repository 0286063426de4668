import { Badge, Callout, Facts, Lead, Section, TextLink } from "@/app/_components";
import { coverMinor, headroomMinor, nextReserveMinor } from "@/lib/engine/budget";
import { highestBaselineMinor } from "@/lib/engine/baseline";
import { altersBaseline } from "@/lib/engine/quote";
import { freezeAt } from "@/lib/engine/restrictions";
import { formatCount, formatPercent, formatTime } from "@/lib/format";
import { anytimeInterval } from "@/lib/monitor/anytime-bound";
import { offerSpreadMinor } from "@/lib/monitor/lift";
import { now } from "@/lib/server/clock";
import type { View } from "./view";

const LEAST_BASELINE_QUOTES = 30;

export function SafeAnswer({ view }: { view: View }) {
  const { terms, counters, promise, money, timeZone } = view;
  const { first: budget, later } = promise;
  const [headroom, reserve] = [headroomMinor(budget), nextReserveMinor(budget)];
  const usedMinor = budget.allowanceMinor - headroom;
  const highestMinor = highestBaselineMinor(terms.baseline);
  const freeze = freezeAt(view.restrictions.freezes, now());
  const isSuspended = freeze && altersBaseline({ terms, highestBaselineMinor: highestMinor }, freeze);
  const { lowerBoundMinor, id: certificateId } = terms.certificate;
  const live = view.report.baseline;
  const spread = offerSpreadMinor(lowerBoundMinor, highestMinor);
  const [lowMinor, highMinor] = anytimeInterval(
    { ...live, lowest: 0, highest: highestMinor },
    lowerBoundMinor,
    spread,
    0.05,
  );
  const gate =
    coverMinor(budget) >= reserve
      ? "Covered, so the learner may set the next price."
      : "Not covered, so prices are forced to the baseline.";
  return (
    <Section
      title="Is it safe?"
      actions={<Verdict headroom={headroom} lowest={budget.lowestHeadroomMinor} isSuspended={isSuspended} />}
    >
      <Lead>
        Revenue is{" "}
        <strong>
          {money(Math.abs(headroom))} {headroom < 0 ? "below" : "above"}
        </strong>{" "}
        the floor.
        <span className="block text-sm text-muted">
          {" "}
          The floor is {money(budget.floorMinor)} a customer, less a one-off allowance of {money(budget.allowanceMinor)}
          {usedMinor > 0 && headroom >= 0 && `, of which ${money(usedMinor)} is used`}.
        </span>
      </Lead>
      {isSuspended && (
        <Callout tone="warn" title="The promise is suspended">
          A <TextLink href="/freezes">freeze</TextLink> is changing the baseline price, so today&apos;s quotes are on no
          budget.
        </Callout>
      )}
      <Facts
        items={[
          {
            label: "Settled",
            value: `${money(budget.settledRevenueMinor)} from ${formatCount(budget.settled, "customer")}`,
            hint: `Since ${formatTime(promise.startedAtMs, timeZone)}. Lowest headroom: ${money(budget.lowestHeadroomMinor)}.`,
          },
          {
            label: "Open",
            value: `${money(budget.floorMinor * budget.openAdmitted)} held for ${formatCount(budget.openAdmitted, "quote")}`,
            hint:
              budget.openAdmitted > 0
                ? `Lag, not loss: ${money(budget.openSalesMinor)} of sales is already in.`
                : "Nothing is held for open baseline quotes.",
          },
          {
            label: "After open quotes",
            value: money(coverMinor(budget)),
            hint: "If the next quote and every open one went unsold.",
          },
          {
            label: "Reserve",
            value: money(reserve),
            hint:
              counters.status !== "running"
                ? "Everyone gets the baseline while it is not running."
                : view.stage === "shadow"
                  ? "Everyone gets the baseline while it is in shadow."
                  : gate,
          },
          {
            label: "Baseline earns",
            value: (
              <>
                At least {money(lowerBoundMinor)}, as{" "}
                <TextLink href={`/certificates/${certificateId}`}>certified</TextLink>
              </>
            ),
            hint:
              live.count >= LEAST_BASELINE_QUOTES &&
              `Live: ${money(live.sum / live.count)} (${money(lowMinor)} to ${money(highMinor)}).`,
          },
          later.quotes > 0 && {
            label: "Repeat offers",
            value: `${formatPercent(later.quotes / (later.quotes + budget.quotes))} of quotes`,
            hint: `Outside the promise, on a second budget with ${money(headroomMinor(later))} left.`,
          },
        ]}
      />
    </Section>
  );
}

function Verdict({ headroom, lowest, isSuspended }: { headroom: number; lowest: number; isSuspended: boolean | null }) {
  if (headroom < 0) return <Badge tone="bad">Below the floor</Badge>;
  if (isSuspended) return <Badge tone="warn">Suspended</Badge>;
  return lowest < 0 ? <Badge tone="warn">Back above the floor</Badge> : <Badge tone="good">Above the floor</Badge>;
}
