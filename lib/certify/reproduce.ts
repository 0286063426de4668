import { hashOf, sha256Hex } from "@/lib/ledger/canonical";
import { logHash } from "@/lib/logs/log-hash";
import type { LogTable } from "@/lib/logs/log-table";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import { lowerBoundOf } from "./basis";
import { certify } from "./certify";
import { chooseBasis } from "./choose-basis";
import type { CertificateDocument } from "./document";
import { readOffers } from "./offers";
import { settlePlan } from "./plan";
import { untallyScores } from "./tally";
import { weigh } from "./weights";

export interface Reproduced {
  /** `log` is the whole computation again. The others serve when features are erased or a recent sample is gone. */
  from: "log" | "offers" | "kept-scores";
  lowerBoundMinor: number;
  /** Empty when the certificate reproduces. */
  differences: string[];
}

export interface StoredCertificate {
  hash: string;
  document: CertificateDocument;
  scores: string | null;
}

/** `Math.log` and `Math.exp` may differ in their last digit between versions of Node. */
const TOLERANCE = 1e-6;

/** `contextDigest` is the log's as imported, which stands in for features that have since been erased. */
export function reproduce(input: {
  certificate: StoredCertificate;
  table: LogTable;
  policy: LoggingPolicy;
  contextDigest: string;
}): Reproduced {
  const { certificate, table, policy, contextDigest } = input;
  const { document, hash, scores } = certificate;
  const { from, lowerBoundMinor } = recompute(certificate, table, policy);
  const agreements = {
    "The certificate does not match its hash": hashOf(document) === hash,
    "The log does not match its hash":
      logHash(table, table.erased ? contextDigest : undefined).hash === document.logHash,
    "The logging policy does not match its hash": hashOf(policy) === document.policyHash,
    "The kept scores do not match their hash": (scores && sha256Hex(scores)) === document.recipe.scoresHash,
    "R̲0 comes out differently": Math.abs(lowerBoundMinor / document.report.lowerBoundMinor - 1) <= TOLERANCE,
  };
  const differences = Object.entries(agreements).flatMap(([difference, agrees]) => (agrees ? [] : [difference]));
  return { from, lowerBoundMinor, differences };
}

function recompute({ document, scores }: StoredCertificate, table: LogTable, policy: LoggingPolicy) {
  const { options, recipe, report } = document;
  if (!table.erased && !report.shift) {
    return { from: "log", lowerBoundMinor: certify(table, policy, options).lowerBoundMinor } as const;
  }
  if (scores !== null) {
    const lowerBoundMinor = lowerBoundOf({ ...recipe, evidence: untallyScores(JSON.parse(scores)) });
    return { from: "kept-scores", lowerBoundMinor } as const;
  }
  const plan = settlePlan(readOffers(table, policy), options);
  const { evidence } = chooseBasis(plan, weigh(plan.offers, plan.design, plan.offers.first, plan.predictors));
  return { from: "offers", lowerBoundMinor: lowerBoundOf({ ...recipe, evidence }) } as const;
}
