import type { Offers } from "../offers";
import type { Check, Overlap } from "../report";
import { checkArms } from "./arms";
import { checkBaselineRows } from "./baseline-rows";
import { checkStrata } from "./strata-overlap";
import { checkUniform } from "./uniform";

export interface Checked {
  checks: Check[];
  tilt: number;
  emptyStrata: Overlap["emptyStrata"];
}

/** Refuses a log that contradicts its policy. No check reads an outcome. */
export function checkLog(offers: Offers): Checked {
  const { randomization } = offers.policy;
  const usual = { tilt: 1, emptyStrata: { count: 0, offers: 0, names: [] } };
  switch (randomization.kind) {
    case "none":
      return { ...usual, checks: [checkBaselineRows(offers)] };
    case "uniform":
      return { ...usual, ...checkUniform(offers, randomization) };
    case "arms":
      return { ...usual, checks: checkArms(offers) };
    case "column":
    case "unknown":
      return { ...usual, ...checkStrata(offers) };
  }
}
