import { customGate } from "./custom-gate";
import { coverageGate, overlapGate, propensitiesGate, radiusGate, staleGate, stepGate } from "./evidence-gates";
import type { Finding, Gate, GateFacts } from "./gate";
import { certificateGate, currentGate, freezeGate, protectedGate, proxyGate } from "./integrity-gates";
import { corridorGate, costGate, randomShareGate } from "./price-gates";
import { allowanceGate, betaGate, deltaGate, exposureGate, forcedGate, leastAllowanceGate } from "./risk-gates";

export const BUILT_IN_GATES: Gate[] = [
  certificateGate,
  staleGate,
  propensitiesGate,
  overlapGate,
  radiusGate,
  deltaGate,
  betaGate,
  leastAllowanceGate,
  allowanceGate,
  exposureGate,
  forcedGate,
  coverageGate,
  stepGate,
  corridorGate,
  costGate,
  randomShareGate,
  protectedGate,
  proxyGate,
  freezeGate,
  currentGate,
];

/** A waiver excuses one finding on one certificate. If the measured value moves, it no longer applies. */
export interface GrantedWaiver {
  id: string;
  gateId: string;
  certificateId: string;
  basis: string;
  expiresAtMs: number;
}

export interface GateResult extends Omit<Required<Finding>, "passes"> {
  id: string;
  title: string;
  status: "passed" | "failed" | "waived";
  waivable: boolean;
  waiverId: string | null;
}

/** The one path by which a launch is checked: at request, at approval, at start and at each ramp step. */
export function runGates(facts: GateFacts, waivers: GrantedWaiver[]): GateResult[] {
  const inForce = waivers.filter(
    (waiver) => waiver.certificateId === facts.terms.certificate.id && facts.atMs < waiver.expiresAtMs,
  );
  return [...BUILT_IN_GATES, ...facts.policy.rules.map(customGate)].flatMap((gate): GateResult[] => {
    const finding = gate.check(facts);
    if (!finding) return [];
    const { passes, measured, limit, remedy, basis = measured } = finding;
    const waivable = !gate.integrity;
    const waiver = waivable && !passes ? inForce.find((one) => one.gateId === gate.id && one.basis === basis) : null;
    const status = passes ? "passed" : waiver ? "waived" : "failed";
    const waiverId = waiver?.id ?? null;
    return [{ id: gate.id, title: gate.title, status, measured, limit, remedy, basis, waivable, waiverId }];
  });
}

export function failing(gates: GateResult[]): GateResult[] {
  return gates.filter((gate) => gate.status === "failed");
}

/** Why the gates refuse, or null if they do not. */
export function gateRefusal(gates: GateResult[]): string | null {
  const reasons = failing(gates).map((gate) => `The gate “${gate.title}” fails. ${gate.measured}. ${gate.remedy}`);
  return reasons.length > 0 ? reasons.join(" ") : null;
}
