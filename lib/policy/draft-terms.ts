import { DAY_MS } from "@/lib/durations";
import { baselineFeatures, type Baseline } from "@/lib/engine/baseline";
import type { FloorPromise } from "@/lib/engine/counters";
import type { ClassedFeature } from "@/lib/engine/features";
import { ladderSchema } from "@/lib/engine/ladder";
import type { Terms } from "@/lib/engine/terms";
import { formatMoney } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import type { Chosen } from "./choices";
import type { PromiseTerms } from "./exposure";
import type { CertificateEvidence, ProductFacts } from "./gates/gate";
import type { OrganisationPolicy } from "./organisation-policy";
import { triedRange } from "./price-support";
import { suggestAllowance } from "./suggest-allowance";
import { suggestLadder } from "./suggest-ladder";

const USUAL = { betas: [0.05, 0.1, 0.15], holdoutShare: 0.05, ramp: [0, 0.1, 0.5, 1], liftPeriodMs: 7 * DAY_MS };
const STANDING_RANDOM_SHARE = { learning: 0.01, collecting: 0.05 };

/** Everything that a launch is drawn up from. */
export interface Grounds {
  product: ProductFacts & { key: string; currency: string };
  certified: { certificate: Terms["certificate"]; baseline: Baseline; delta: number; featureNames: string[] };
  evidence: CertificateEvidence;
  policy: OrganisationPolicy;
  policyVersion: number;
  promises: FloorPromise[];
}

/** Terms before the warm start is fitted and the draws are committed to. */
export type DraftTerms = Omit<Terms, "encoder" | "warmStartHash" | "drawCommitment">;

/** The product's features that the certified log also has. */
export function usableFeatures({ product, certified }: Grounds): ClassedFeature[] {
  return product.features.filter((feature) => certified.featureNames.includes(feature.name));
}

function chooseFeatures(grounds: Grounds, { featureNames, justifications }: Chosen): ClassedFeature[] {
  const usable = usableFeatures(grounds);
  const reasonFor = (feature: ClassedFeature) =>
    justifications?.find((given) => given.feature === feature.name)?.reason || feature.justification;
  const safe = usable.filter((one) => one.class !== "protected" && (one.class !== "proxy" || reasonFor(one) !== ""));
  const names = [...(featureNames ?? safe.map(({ name }) => name)), ...baselineFeatures(grounds.certified.baseline)];
  const unknown = names.find((name) => !usable.some((feature) => feature.name === name));
  if (unknown !== undefined) {
    throw new Refusal(
      "invalid",
      `“${unknown}” is not a feature of both the product and the certified log`,
      "featureNames",
    );
  }
  return usable.filter(({ name }) => names.includes(name)).map((one) => ({ ...one, justification: reasonFor(one) }));
}

/** The least usual slack whose suggested allowance the policy permits, with that allowance. */
function choosePromise(grounds: Grounds, chosen: Chosen): PromiseTerms & { allowanceMinor: number } {
  const { certificate, baseline, delta } = grounds.certified;
  const betas = chosen.beta ? [chosen.beta] : USUAL.betas.map((beta) => Math.min(beta, grounds.policy.maxBeta));
  const options = betas.map((beta) => {
    const promise = { certificate, baseline, delta, beta };
    return { promise, ...suggestAllowance(grounds, promise) };
  });
  const { promise, allowanceMinor, kind } =
    options.find((option) => option.kind !== "limited") ?? options[options.length - 1];
  if (kind === "carried" && (chosen.allowanceMinor ?? allowanceMinor) !== allowanceMinor) {
    const allowance = formatMoney(allowanceMinor, grounds.product.currency);
    const message = `With the same certificate and β, this launch carries on the earlier budget and its allowance of ${allowance}. A new allowance takes a new β or certificate`;
    throw new Refusal("invalid", message, "allowanceMinor");
  }
  const keptMinor = kind === "carried" ? undefined : chosen.keptAllowanceMinor;
  return { ...promise, allowanceMinor: chosen.allowanceMinor ?? keptMinor ?? allowanceMinor };
}

/** Gives every choice that was not made a value that normally passes the gates. */
export function draftTerms(grounds: Grounds, chosen: Chosen): DraftTerms {
  const { product, evidence, policy } = grounds;
  const learner = chosen.learner ?? { kind: triedRange(evidence.tried) ? "pooled" : "collect" };
  const collecting = learner.kind === "collect";
  const { baseline } = grounds.certified;
  const ladder = suggestLadder(
    { baseline, evidence, unitCostMinor: product.unitCostMinor, policy, collecting },
    chosen,
  );
  if (ladder.highestMinor <= ladder.lowestMinor && (chosen.highestMinor ?? chosen.lowestMinor) !== undefined) {
    throw new Refusal("invalid", "The highest price must be above the lowest", "highestMinor");
  }
  const unfit = ladderSchema.safeParse(ladder).error;
  if (unfit) throw new Refusal("invalid", unfit.issues[0].message, "stepMinor");

  const { randomShareCap = Math.max(policy.maxRandomShare, chosen.randomShare ?? 0) } = chosen;
  const { randomShare = Math.min(randomShareCap, STANDING_RANDOM_SHARE[collecting ? "collecting" : "learning"]) } =
    chosen;
  if (randomShare > randomShareCap) {
    throw new Refusal("invalid", "The standing share of random prices is above their cap", "randomShare");
  }
  if (collecting && randomShare === 0) {
    throw new Refusal("invalid", "A collection launch with no random prices would collect nothing", "randomShare");
  }
  return {
    productKey: product.key,
    currency: product.currency,
    ...choosePromise(grounds, chosen),
    ...{ learner, ladder, randomShare, randomShareCap },
    features: chooseFeatures(grounds, chosen),
    windowMs: product.windowMs,
    holdoutShare: chosen.holdoutShare ?? USUAL.holdoutShare,
    liftPeriodMs: chosen.liftPeriodMs ?? Math.max(USUAL.liftPeriodMs, product.windowMs),
    ramp: chosen.ramp ?? USUAL.ramp,
    policyVersion: grounds.policyVersion,
  };
}
