import { DAY_MS } from "@/lib/durations";
import { canonicalJson, hashOf, sha256Hex } from "@/lib/ledger/canonical";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import type { Basis } from "./basis";
import type { CertifyOptions } from "./options";
import type { CertificateReport } from "./report";
import { tallyScores } from "./tally";

/** How long a log's newest offer can vouch for the baseline. An organisation's policy may ask for less. */
export const VALIDITY_DAYS = 180;

/** What is hashed. It holds no id and no time of issue, so asking twice cannot make a second promise. */
export interface CertificateDocument {
  productKey: string;
  logHash: string;
  policyHash: string;
  options: CertifyOptions;
  report: CertificateReport;
  /** How R̲0 follows from the scores, and their hash where they are kept. */
  recipe: Pick<Basis, "alpha" | "factor" | "allowanceMinor"> & { scoresHash: string | null };
  /** The log's newest offer or, if it has no times, the product's first import. */
  asOfMs: number;
  expiresAtMs: number;
}

export interface Subject extends Pick<CertificateDocument, "productKey" | "logHash" | "options" | "asOfMs"> {
  policy: LoggingPolicy;
}

export function writeDocument({ policy, ...subject }: Subject, report: CertificateReport, basis: Basis) {
  const { alpha, factor, allowanceMinor, evidence, isModelled } = basis;
  const scores = isModelled && Array.isArray(evidence) ? canonicalJson(tallyScores(evidence)) : null;
  const document: CertificateDocument = {
    ...subject,
    policyHash: hashOf(policy),
    report,
    recipe: { alpha, factor, allowanceMinor, scoresHash: scores && sha256Hex(scores) },
    expiresAtMs: subject.asOfMs + VALIDITY_DAYS * DAY_MS,
  };
  return { document, scores };
}
