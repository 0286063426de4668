import { DAY_MS } from "@/lib/durations";
import type { WarmStartSummary } from "@/lib/engine/learners/warm-start";
import { termsSchema } from "@/lib/engine/terms";
import { canonicalJson, hashOf } from "@/lib/ledger/canonical";
import { parseInput } from "@/lib/parse-input";
import type { RevisionKind } from "@/lib/policy/approval";
import type { Chosen } from "@/lib/policy/choices";
import { draftTerms } from "@/lib/policy/draft-terms";
import type { Evidence } from "@/lib/policy/gates/gate";
import { failing } from "@/lib/policy/gates/run-gates";
import type { WhatIf } from "@/lib/simulate/what-if";
import type { Actor } from "../accounts/actor";
import { now, nowDate } from "../clock";
import type { Transaction } from "../db/client";
import { newDrawChain } from "../deployments/keys";
import { computeWarmStart } from "../learning/compute-warm-start";
import { runWhatIf } from "../learning/run-what-if";
import { pinPolicy } from "../policies/pin-policy";
import type { Recorder } from "../streams/governance";
import { assessLaunch, type AssessedLaunch } from "./assess-launches";
import { readGrounds } from "./read-grounds";
import { recordLaunch } from "./launch-events";
import { personBehind } from "./people";

export interface Analysis {
  logId: string;
  warmStart: WarmStartSummary;
  whatIf: WhatIf;
}

/** The slow half of making a revision, which holds no lock. Whatever changes meanwhile is caught by the gates. */
export async function prepareRevision(certificateId: string, chosen: Chosen) {
  const grounds = await readGrounds(certificateId);
  const { logId, policy, product } = grounds;
  const draft = draftTerms(grounds, chosen);
  const featureNames = draft.features.map((feature) => feature.name);
  const { encoder, model, hash, summary } = await computeWarmStart({
    logId,
    featureNames,
    learner: draft.learner,
    ladder: draft.ladder,
  });
  const { drawNonce, drawCommitment } = newDrawChain();
  const terms = parseInput(termsSchema, { ...draft, encoder, warmStartHash: hash, drawCommitment });

  const { offersPerDay, unitCostMinor } = product;
  const whatIf = await runWhatIf({ logId, terms, offersPerDay, forcedShareLimit: policy.maxForcedShare });
  const evidence: Evidence = {
    ...grounds.evidence,
    offersPerDay,
    unitCostMinor,
    forcedShare: whatIf.forcedShare,
    forcedRemedy: whatIf.remedy,
  };
  const analysis: Analysis = { logId, warmStart: summary, whatIf };
  return {
    productId: product.id,
    lifeMs: policy.requestLifeDays * DAY_MS,
    terms,
    model,
    drawNonce,
    evidence,
    analysis,
  };
}

export async function saveRevision(
  transaction: Transaction,
  record: Recorder,
  actor: Actor,
  prepared: Awaited<ReturnType<typeof prepareRevision>>,
  place: { launchId: string; number: number; kind: RevisionKind; note: string },
): Promise<AssessedLaunch> {
  const { terms, drawNonce } = prepared;
  const [person, certificateId] = [personBehind(actor), terms.certificate.id];
  await pinPolicy(transaction);
  const { id: revisionId } = await transaction.revision.create({
    select: { id: true },
    data: {
      ...place,
      certificateId,
      drawNonce,
      hash: hashOf(terms),
      terms: canonicalJson(terms),
      warmStart: canonicalJson(prepared.model),
      evidence: JSON.stringify(prepared.evidence),
      analysis: JSON.stringify(prepared.analysis),
      createdBy: person,
      createdAt: nowDate(),
    },
  });
  await transaction.launch.update({
    where: { id: place.launchId },
    data: { expiresAt: new Date(now() + prepared.lifeMs) },
  });
  const launch = await assessLaunch(transaction, place.launchId);
  await recordLaunch(record, place.number === 1 ? "requested" : "revised", launch, {
    ...{ revisionId, person, certificateId },
    revision: place.number,
    kind: place.kind,
    policyVersion: terms.policyVersion,
    failing: failing(launch.gates).map((gate) => gate.id),
  });
  return launch;
}
