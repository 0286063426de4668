import { formatCount } from "@/lib/format";
import type { LogTable } from "@/lib/logs/log-table";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import { Refusal } from "@/lib/refusal";
import { checkLog, type Checked } from "./checks/check-log";
import type { Plan } from "./choose-basis";
import { readOffers, type Offers } from "./offers";
import { FITTED_GAMMA, LEAST_FITTED_GAMMA, type CertifyOptions } from "./options";
import { logPredictors, type Predictors } from "./predictors";
import { designOf } from "./weights";
import { noOverlap, notEnoughData } from "./wording";

/** Checks the log against its policy, and settles how it will be bounded. */
export function planBound(table: LogTable, policy: LoggingPolicy, options: CertifyOptions): Plan & Checked {
  if (table.count === 0) throw notEnoughData("the log has no usable rows.");
  const offers = readOffers(table, policy);
  const plan = { ...settlePlan(offers, options), ...checkLog(offers) };
  if (!offers.first.some((row) => offers.atBaseline[row])) {
    throw noOverlap(`the baseline price was not shown in ${formatCount(offers.first.length, "offer")}.`);
  }
  return plan;
}

/** The part of the plan that needs no check. */
export function settlePlan(offers: Offers, options: CertifyOptions): Plan {
  let predictors: Predictors | undefined;
  return {
    offers,
    design: designOf(offers),
    predictors: () => (predictors ??= logPredictors(offers.table)),
    alpha: options.delta / 2,
    gamma: gammaFor(offers.policy, options.gamma),
    weightCap: options.weightCap ?? Math.max(10, Math.round(offers.first.length / 20)),
    tilt: 1,
  };
}

/** Whether the chances come from the log's rows, and so might be wrong, rather than from the policy. */
export function takesGamma({ randomization }: LoggingPolicy): boolean {
  return randomization.kind === "column" || randomization.kind === "unknown";
}

/** Refuses a Γ that does not suit the policy. */
export function gammaFor(policy: LoggingPolicy, asked: number | undefined): number {
  const isFitted = policy.randomization.kind === "unknown";
  const gamma = asked ?? (isFitted ? FITTED_GAMMA : 1);
  if (isFitted && gamma < LEAST_FITTED_GAMMA) {
    throw new Refusal(
      "invalid",
      `Fitted propensities are never exact, so Γ must be at least ${LEAST_FITTED_GAMMA}`,
      "gamma",
    );
  }
  if (gamma > 1 && !takesGamma(policy)) {
    throw new Refusal(
      "invalid",
      "Γ is for a propensity column or unknown propensities. This policy declares its chances",
      "gamma",
    );
  }
  return gamma;
}
