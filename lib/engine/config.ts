import { baselineFeatures, highestBaselineMinor } from "./baseline";
import { isPersonal } from "./features";
import type { Restrictions } from "./restrictions";
import type { Terms } from "./terms";

/** The uniform number on [0, 1) for a deployment's nth quote. */
export type DrawSource = (quoteNumber: number, atMs: number) => number;

/** What stays fixed between one `started` or `restricted` event and the next. */
export interface Config {
  terms: Terms;
  restrictions: Restrictions;
  drawAt: DrawSource;
  highestBaselineMinor: number;
  learnerIsPersonal: boolean;
  baselineIsPersonal: boolean;
}

export const NO_RESTRICTIONS: Restrictions = { rules: [], freezes: [] };

export function configure(terms: Terms, restrictions: Restrictions, drawAt: DrawSource): Config {
  const personal = terms.features.filter(isPersonal).map((feature) => feature.name);
  return {
    terms,
    restrictions,
    drawAt,
    highestBaselineMinor: highestBaselineMinor(terms.baseline),
    learnerIsPersonal: personal.length > 0 && terms.learner.kind !== "collect",
    baselineIsPersonal: baselineFeatures(terms.baseline).some((name) => personal.includes(name)),
  };
}
