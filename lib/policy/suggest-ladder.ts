import { highestBaselineMinor, type Baseline } from "@/lib/engine/baseline";
import type { Ladder } from "@/lib/engine/ladder";
import type { CertificateEvidence } from "./gates/gate";
import { allowedCorridor } from "./gates/price-gates";
import type { OrganisationPolicy } from "./organisation-policy";
import { roundStepMinor, rowsInCorridor, rowsPerRung, triedRange } from "./price-support";

const USUAL_REACH = 0.3;
const WIDEST_REACH = 10;
const USUAL_RUNGS = 25;
const COLLECTING_RUNGS = 12;

interface Setting {
  baseline: Baseline;
  evidence: CertificateEvidence;
  unitCostMinor: number | null;
  policy: OrganisationPolicy;
  /** A collection launch is for prices that have not been tried. */
  collecting: boolean;
}

/** Fills in what was not given: a corridor near the baseline that the log has tried, and the finest step that it supports. */
export function suggestLadder(setting: Setting, given: Partial<Ladder>): Ladder {
  const { evidence, policy, collecting } = setting;
  const anchorMinor = highestBaselineMinor(setting.baseline);
  const permitted = allowedCorridor(evidence.lowestBaselineMinor, anchorMinor, policy);
  const within = (reach: number) => {
    const allowed = {
      lowestMinor: Math.ceil(evidence.lowestBaselineMinor * (1 - reach) - 1e-6),
      highestMinor: Math.floor(anchorMinor * (1 + reach) + 1e-6),
    };
    // Where the policy permits no corridor, the gate says so, and one around the baseline is what a waiver would cover.
    if (permitted.lowestMinor < permitted.highestMinor) {
      allowed.lowestMinor = Math.max(allowed.lowestMinor, permitted.lowestMinor);
      allowed.highestMinor = Math.min(allowed.highestMinor, permitted.highestMinor);
    }
    const lowestMinor = Math.max(allowed.lowestMinor, Math.floor(setting.unitCostMinor ?? 0) + 1);
    return { lowestMinor, highestMinor: Math.max(allowed.highestMinor, lowestMinor + 1) };
  };
  const range = collecting ? null : triedRange(evidence.tried);
  const supported = [within(USUAL_REACH), within(WIDEST_REACH)]
    .map(({ lowestMinor, highestMinor }) => ({
      lowestMinor: Math.max(lowestMinor, Math.ceil(range?.lowMinor ?? Infinity)),
      highestMinor: Math.min(highestMinor, Math.floor(range?.highMinor ?? 0)),
    }))
    .find(
      (one) => one.highestMinor > one.lowestMinor && rowsInCorridor(one, evidence.tried) >= 2 * policy.minRowsPerRung,
    );
  const corridor = supported ?? within(USUAL_REACH);
  for (let rungs = supported ? USUAL_RUNGS : COLLECTING_RUNGS; ; rungs--) {
    const ladder = fitLadder(corridor, anchorMinor, rungs, given);
    if (!supported || rungs === 2 || rowsPerRung(ladder, evidence.tried) >= policy.minRowsPerRung) return ladder;
  }
}

/** With the baseline on a rung, every price keeps its ending, such as .99. */
function fitLadder(
  corridor: Omit<Ladder, "stepMinor">,
  anchorMinor: number,
  rungs: number,
  given: Partial<Ladder>,
): Ladder {
  let { lowestMinor = corridor.lowestMinor, highestMinor = corridor.highestMinor } = given;
  // A step that overshoots both ends from the baseline would leave today's price off the ladder.
  const reachMinor = Math.max(anchorMinor - lowestMinor, highestMinor - anchorMinor, 1);
  const { stepMinor = Math.min(roundStepMinor(highestMinor - lowestMinor, rungs), reachMinor) } = given;
  const alignedMinor = anchorMinor - Math.floor((anchorMinor - lowestMinor) / stepMinor) * stepMinor;
  if (given.lowestMinor === undefined && alignedMinor + stepMinor <= highestMinor) lowestMinor = alignedMinor;
  if (given.highestMinor === undefined && highestMinor >= lowestMinor + stepMinor) {
    highestMinor -= (highestMinor - lowestMinor) % stepMinor;
  }
  return { lowestMinor, highestMinor, stepMinor };
}
