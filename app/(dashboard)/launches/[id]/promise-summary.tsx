import { Lead, Stat, Stats } from "@/app/_components";
import { rungCount, rungPrice } from "@/lib/engine/ladder";
import type { Terms } from "@/lib/engine/terms";
import { formatMoney, formatPercent, signedPercent } from "@/lib/format";
import { allowanceSpan, floorOf } from "@/lib/policy/exposure";
import { percent } from "@/lib/policy/wording";
import type { AssessedLaunch } from "@/lib/server/launches/assess-launches";
import type { WhatIf } from "@/lib/simulate/what-if";

export function PromiseSentence({ terms }: { terms: Terms }) {
  const { floorMinor } = floorOf(terms);
  return (
    <>
      With {percent(1 - terms.delta)} confidence, revenue stays above{" "}
      <strong>{formatMoney(floorMinor, terms.currency)} a customer</strong>, less a one-off allowance of{" "}
      <strong>{formatMoney(terms.allowanceMinor, terms.currency)}</strong>.
    </>
  );
}

export function PromiseSummary({ launch, whatIf }: { launch: AssessedLaunch; whatIf: WhatIf }) {
  const { terms, evidence } = launch.facts;
  const { ladder } = terms;
  const money = (minor: number) => formatMoney(minor, terms.currency);
  const highestMinor = rungPrice(ladder, rungCount(ladder) - 1);
  const rise = highestMinor / evidence.lowestBaselineMinor - 1;
  const riseText =
    Number.isFinite(rise) && rise > 0 ? `Up to ${formatPercent(rise, 0)} above a customer's baseline. ` : "";
  const gapMinor = evidence.estimateMinor - floorOf(terms).floorMinor;
  const worstMinor = gapMinor * evidence.offersPerDay * whatIf.days + terms.allowanceMinor;
  const expectedMinor = evidence.estimateMinor * evidence.offersPerDay * whatIf.days;
  return (
    <>
      <div className="space-y-1">
        <Lead>
          <PromiseSentence terms={terms} />
        </Lead>
        <p className="max-w-4xl text-muted">
          Today&apos;s prices earn about {money(evidence.estimateMinor)} a customer, and are certified to earn at least{" "}
          {money(terms.certificate.lowerBoundMinor)}. The floor is {percent(terms.beta)} below that: the slack, β. It
          holds whatever the learner does, for each customer&apos;s first offer, as long as demand at today&apos;s
          prices does not fall. Repeat offers have a second budget with the same allowance, which is no part of the
          promise.
        </p>
      </div>
      <Stats>
        <Stat
          label={`At risk in ${whatIf.days} days`}
          value={money(Math.min(worstMinor, expectedMinor))}
          hint={`The most that the floor lets you lose, of the ${money(expectedMinor)} that today's prices should earn`}
        />
        <Stat
          label="Simulated lift"
          value={whatIf.lift ? signedPercent(whatIf.lift.middle) : "Unknown"}
          hint={
            whatIf.lift
              ? `From ${signedPercent(whatIf.lift.low)} to ${signedPercent(whatIf.lift.high)}. It rests on the model, and is no promise`
              : "The log says too little about other prices"
          }
        />
        <Stat
          label="Allowance"
          value={money(terms.allowanceMinor)}
          hint={`${allowanceSpan(terms, evidence.offersPerDay)} of revenue. It absorbs bad luck and sales not yet reported`}
        />
        <Stat
          label="Highest price"
          value={money(highestMinor)}
          hint={`${riseText}The lowest is ${money(ladder.lowestMinor)}, and the step ε is ${money(ladder.stepMinor)}`}
        />
      </Stats>
    </>
  );
}
