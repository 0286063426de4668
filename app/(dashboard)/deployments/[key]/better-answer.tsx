import { Badge, Facts, Lead, Section } from "@/app/_components";
import {
  formatCount,
  formatDuration,
  formatNumber,
  formatPercent,
  formatTime,
  signedMoney,
  signedPercent,
} from "@/lib/format";
import type { Lift } from "@/lib/monitor/lift";
import { IntervalBar } from "../../_monitoring/lift-figures";
import type { View } from "./view";

const VERDICTS = {
  better: <Badge tone="good">Better than the baseline</Badge>,
  worse: <Badge tone="bad">Worse than the baseline</Badge>,
  unclear: <Badge>Too early to tell</Badge>,
};

export function BetterAnswer({ view }: { view: View }) {
  const { lift } = view.report;
  const verdict =
    !lift && view.terms.holdoutShare === 0 ? <Badge>Not measured</Badge> : VERDICTS[lift?.verdict ?? "unclear"];
  return (
    <Section title="Is it better?" actions={verdict}>
      <Lead>{lift ? <Answer view={view} lift={lift} /> : whyNoLift(view)}</Lead>
      {lift ? <Figures view={view} lift={lift} /> : view.terms.holdoutShare > 0 && <Progress view={view} />}
    </Section>
  );
}

function whyNoLift({ terms, stage, report }: View): string {
  if (terms.holdoutShare === 0) return "This launch has no holdout, so there is nothing to compare it with.";
  if (stage === "shadow")
    return "In shadow everyone gets the baseline. The comparison begins with the first ramp step.";
  const period = formatDuration(Math.max(terms.liftPeriodMs, terms.windowMs));
  const waiting =
    report.waitingCustomers > 0
      ? ` ${formatCount(report.waitingCustomers, "customer is", "customers are")} on the way.`
      : "";
  return `Too early to tell. A customer counts ${period} after their first quote, and both the holdout and the rest need some.${waiting}`;
}

/** What the comparison is waiting for. */
function Progress({ view: { terms, report, money } }: { view: View }) {
  const held = report.reasons.filter(({ reason }) => reason === "holdout")[0];
  return (
    <Facts
      items={[
        {
          label: "Holdout",
          value: `${formatPercent(terms.holdoutShare)} of customers`,
          hint: "Chosen at random, and always shown the baseline price.",
        },
        {
          label: "Held out so far",
          value: `${formatNumber(held.quotes)} of ${formatCount(report.total.quotes, "quote")}`,
          hint: `${money(held.revenueMinor)} of sales, out of ${money(report.total.revenueMinor)}.`,
        },
        {
          label: "What is compared",
          value: "Revenue a customer",
          hint: `Over ${formatDuration(terms.liftPeriodMs)} from the first quote, with a 95% interval that holds however often you look.`,
        },
      ]}
    />
  );
}

function Answer({ view, lift }: { view: View; lift: Lift }) {
  const { money, report, product, counters } = view;
  if (lift.verdict !== "unclear") {
    return (
      <>
        Learned prices earn{" "}
        <strong>
          {money(Math.abs(lift.liftMinor))} {lift.verdict === "better" ? "more" : "less"} a customer
        </strong>{" "}
        than the holdout ({signedPercent(lift.liftMinor / lift.holdoutMinor)}).
      </>
    );
  }
  const [low, high] = [lift.lowMinor, lift.highMinor].map((minor) => signedMoney(minor, product.currency));
  const rough = (value: number) => Number(value.toPrecision(2));
  const { timeLeft } = report;
  return (
    <>
      <strong>Too early to tell:</strong> between {low} and {high} a customer.{" "}
      {counters.status === "running" &&
        (timeLeft
          ? `At this rate it takes about ${formatDuration(rough(timeLeft.durationMs))} more (${formatCount(rough(timeLeft.customers), "customer")}).`
          : "So far the two groups are too close to say how long it will take.")}
    </>
  );
}

function Figures({ view, lift }: { view: View; lift: Lift }) {
  const { money, report, terms, product, timeZone } = view;
  const { netLift, marginLiftMinor, waitingCustomers, span } = report;
  const signed = (minor: number) => signedMoney(minor, product.currency);
  const range = ({ lowMinor, highMinor }: Lift, times = 1) =>
    `${signed(lowMinor * times)} to ${signed(highMinor * times)}`;
  const days = [span.fromMs, span.untilMs - 1].map((atMs) => formatTime(atMs, timeZone, "day"));
  return (
    <Facts
      items={[
        {
          label: "95% interval",
          value: (
            <div className="flex flex-wrap items-center gap-x-4">
              {range(lift)}
              <div className="min-w-24 flex-1">
                <IntervalBar lift={lift} />
              </div>
            </div>
          ),
          hint: "It holds however often you look.",
        },
        {
          label: "Per customer",
          value: `${money(lift.holdoutMinor + lift.liftMinor)} treated, ${money(lift.holdoutMinor)} held out`,
          hint: `Over ${formatDuration(terms.liftPeriodMs)} from the first quote. Forced quotes count as treated.`,
        },
        {
          label: "Customers",
          value: `${formatNumber(lift.treatedCustomers)} treated, ${formatNumber(lift.holdoutCustomers)} held out`,
          hint: `First quoted ${[...new Set(days)].join(" to ")}.${waitingCustomers > 0 ? ` ${formatNumber(waitingCustomers)} more are still in their period.` : ""}`,
        },
        {
          label: lift.verdict === "unclear" ? "Gained, if it holds" : "Revenue gained",
          value: signed(lift.liftMinor * lift.treatedCustomers),
          hint: range(lift, lift.treatedCustomers),
        },
        netLift !== null &&
          netLift.liftMinor !== lift.liftMinor && {
            label: "After refunds",
            value: `${signed(netLift.liftMinor)} a customer`,
            hint: range(netLift),
          },
        marginLiftMinor !== null && { label: "Margin", value: `${signed(marginLiftMinor)} a customer, estimated` },
      ]}
    />
  );
}
