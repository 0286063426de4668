import { formatMoney, formatNumber } from "@/lib/format";
import { ladderCoverage, roundStepMinor, rowsInCorridor, rowsPerRung, triedRange } from "../price-support";
import { counted, percent, utcDay } from "../wording";
import { isAtMost, type Gate } from "./gate";

const COLLECT = "run a collection launch first, which shows the baseline with a small share of random prices";

/** This can be waived, because purchases that were reported late look the same as a fall in demand. */
export const staleGate: Gate = {
  id: "stale",
  title: "The baseline still earns what was certified",
  check({ evidence, staleAtMs }) {
    if (staleAtMs === null || staleAtMs <= evidence.asOfMs) return null;
    return {
      passes: false,
      measured: `Live quotes fell short on ${utcDay(staleAtMs)}`,
      limit: "No shortfall since the certificate",
      remedy:
        "Issue a certificate from a recent log. If the cause was unreported purchases, since sent, ask for a waiver.",
      basis: String(staleAtMs),
    };
  },
};

export const propensitiesGate: Gate = {
  id: "propensities",
  title: "The chance of each past price was logged",
  check: ({ evidence }) => ({
    passes: !evidence.propensitiesEstimated,
    measured: evidence.propensitiesEstimated ? "Estimated afterwards" : "Logged",
    limit: "Logged",
    remedy:
      "The certificate is only as good as the estimates. If the prices came from an A/B test or a random draw, import the log again and say so. Otherwise certify a log that recorded its probabilities, or ask for a waiver that says why these can be trusted.",
  }),
};

export const overlapGate: Gate = {
  id: "overlap",
  title: "The log overlaps the baseline enough",
  check: ({ evidence, policy }) => ({
    passes: isAtMost(policy.minEffectiveRows, evidence.effectiveRows),
    measured: counted(Math.floor(evidence.effectiveRows + 1e-9), "effective offer"),
    limit: `At least ${formatNumber(policy.minEffectiveRows)}`,
    remedy: "Log more offers at the baseline price, then certify again.",
  }),
};

export const radiusGate: Gate = {
  id: "radius",
  title: "The baseline's revenue is known closely enough",
  check({ evidence, policy }) {
    const relative = evidence.radiusMinor / evidence.estimateMinor;
    const growth = Math.ceil(10 * (relative / policy.maxRelativeRadius) ** 2) / 10;
    return {
      passes: isAtMost(relative, policy.maxRelativeRadius),
      measured: `Radius is ${percent(relative)} of the estimate`,
      limit: `At most ${percent(policy.maxRelativeRadius)}`,
      remedy: `A wide radius lowers the floor, so it protects less. Certify a log about ${growth} times as large.`,
    };
  },
};

export const coverageGate: Gate = {
  id: "coverage",
  title: "The log's random prices overlap the ladder",
  check({ terms, evidence, policy }) {
    if (terms.learner.kind === "collect") return null;
    const [coverage, range] = [ladderCoverage(terms.ladder, evidence.tried), triedRange(evidence.tried)];
    const money = (minor: number) => formatMoney(minor, terms.currency);
    return {
      passes: isAtMost(policy.minCorridorCoverage, coverage),
      measured: range ? `${percent(coverage)} of rungs` : "No price was randomized",
      limit: `At least ${percent(policy.minCorridorCoverage)}`,
      remedy: range
        ? `Keep the corridor between ${money(range.lowMinor)} and ${money(range.highMinor)}, or ${COLLECT}.`
        : `There is nothing to learn from yet: ${COLLECT}.`,
    };
  },
};

export const stepGate: Gate = {
  id: "step",
  title: "The data supports the step ε",
  check({ terms: { ladder, learner, currency }, evidence, policy }) {
    if (learner.kind === "collect" || !triedRange(evidence.tried)) return null;
    const rows = rowsPerRung(ladder, evidence.tried);
    const rungs = Math.floor(rowsInCorridor(ladder, evidence.tried) / policy.minRowsPerRung);
    const stepMinor = roundStepMinor(ladder.highestMinor - ladder.lowestMinor, rungs);
    return {
      passes: rows >= policy.minRowsPerRung,
      measured: `${counted(rows, "randomized offer")} a rung`,
      limit: `At least ${formatNumber(policy.minRowsPerRung)}`,
      remedy:
        rungs >= 2
          ? `A step of ${formatMoney(stepMinor, currency)} would do.`
          : `Too few random prices fall in this corridor for any step. Widen it, or ${COLLECT}.`,
    };
  },
};
