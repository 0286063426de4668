import { parseInput } from "@/lib/parse-input";
import { evaluateRule } from "@/lib/policy/custom-rules";
import { ruleFacts } from "@/lib/policy/gates/custom-gate";
import { certificateGate } from "@/lib/policy/gates/integrity-gates";
import { failing, runGates } from "@/lib/policy/gates/run-gates";
import { organisationPolicySchema, type OrganisationPolicy } from "@/lib/policy/organisation-policy";
import { policyChanges } from "@/lib/policy/policy-changes";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { db } from "../db/client";
import { assessLaunches } from "../launches/assess-launches";
import { readPolicy } from "./queries";

const TRIAL_LAUNCHES = 200;

/** What a draft policy would have made of recent launches, each as of its last revision. Refuses a rule that throws. */
export async function tryPolicy(actor: Actor, draft: unknown) {
  authorize(actor, "view");
  const policy = parseInput(organisationPolicySchema, draft);
  const inForce = (await readPolicy()).policy;
  const launches = await assessLaunches(db(), {}, TRIAL_LAUNCHES);
  const outcomes = launches.map(({ id, number, product, state, revision, facts }) => {
    policy.rules.forEach((rule, index) => {
      const { error } = evaluateRule(rule, ruleFacts(facts));
      const message = `This fails with an error on launch ${number} of ${product.name}: ${error}`;
      if (error) throw new Refusal("invalid", message, `rules.${index}.expression`);
    });
    const failures = (tried: OrganisationPolicy) =>
      failing(runGates({ ...facts, policy: tried, atMs: revision.createdAt.getTime() }, []));
    const [before, after] = [failures(inForce), failures(policy)];
    const onlyIn = (gates: typeof before, others: typeof before) =>
      gates.filter((gate) => !others.some((other) => other.id === gate.id)).map((gate) => gate.title);
    // The age of a certificate's data is the one limit that a running launch must meet at all times.
    const isFresh = (tried: OrganisationPolicy) => certificateGate.check({ ...facts, policy: tried })?.passes;
    return {
      id,
      number,
      productName: product.name,
      state,
      wouldStop: state === "running" && isFresh(inForce) && !isFresh(policy),
      newlyFails: onlyIn(after, before),
      newlyPasses: onlyIn(before, after),
    };
  });
  return {
    changes: policyChanges(inForce, policy),
    tried: outcomes.length,
    stopped: outcomes.filter((outcome) => outcome.wouldStop).map((outcome) => outcome.productName),
    affected: outcomes.filter((outcome) => outcome.newlyFails.length + outcome.newlyPasses.length > 0),
  };
}
export type PolicyTrial = Awaited<ReturnType<typeof tryPolicy>>;
