import type { LimitName } from "@/lib/policy/organisation-policy";

export const LIMIT_GROUPS: { title: string; description: string; names: LimitName[] }[] = [
  {
    title: "Money at risk",
    description: "Amounts are in days of a product's certified baseline revenue, so one limit suits every product.",
    names: ["maxBeta", "maxAllowanceDays", "maxExposureDays", "maxDelta", "maxForcedShare"],
  },
  {
    title: "Evidence",
    description: "How much the log must show before anything is learned from it.",
    names: ["maxCertificateAgeDays", "maxRelativeRadius", "minEffectiveRows", "minCorridorCoverage", "minRowsPerRung"],
  },
  {
    title: "Prices",
    description: "What customers can be shown. Every price must also be above unit cost.",
    names: ["maxBelowBaseline", "maxAboveBaseline", "maxRandomShare"],
  },
  {
    title: "Review",
    description: "Requesters never approve their own launch, admins included, and API keys never approve.",
    names: ["quorum", "requestLifeDays", "maxWaiverDays"],
  },
];
