import { DAY_MS } from "@/lib/durations";
import { freezeAt } from "@/lib/engine/restrictions";
import { formatMoney } from "@/lib/format";
import { canonicalJson } from "@/lib/ledger/canonical";
import { carriedPromise } from "../exposure";
import { counted, utcDay } from "../wording";
import type { Gate, GateFacts } from "./gate";

export const certificateGate: Gate = {
  id: "certificate",
  title: "The certificate is valid, fresh and for this baseline",
  integrity: true,
  check({ terms, evidence, product, policy, atMs }) {
    const endsAtMs = Math.min(terms.certificate.expiresAtMs, evidence.asOfMs + policy.maxCertificateAgeDays * DAY_MS);
    const sameBaseline = canonicalJson(product.baseline) === canonicalJson(terms.baseline);
    const fault = !sameBaseline
      ? "Void: the product's baseline has changed"
      : atMs >= endsAtMs
        ? `Expired on ${utcDay(endsAtMs)}`
        : null;
    return {
      passes: fault === null,
      measured: fault ?? `Good until ${utcDay(endsAtMs)}`,
      limit: `Unexpired, on data at most ${counted(policy.maxCertificateAgeDays, "day")} old`,
      remedy: "Issue a certificate from a recent log of the present baseline, and request the launch on that one.",
    };
  },
};

function whatHasChanged({ terms, evidence, product, policyVersion, promises, started }: GateFacts): string[] {
  const changed = terms.features
    .filter((used) => !product.features.some((now) => now.name === used.name && now.class === used.class))
    .map((feature) => `the feature ${feature.name}`);
  // A running launch keeps its approved terms, and each ramp step is measured against the limits of the day.
  if (started) return changed;
  if (terms.policyVersion !== policyVersion) changed.push("the policy");
  if (terms.windowMs !== product.windowMs) changed.push("the product's window");
  if (evidence.offersPerDay !== product.offersPerDay) changed.push("the product's traffic");
  if (evidence.unitCostMinor !== product.unitCostMinor) changed.push("the product's unit cost");
  const carried = carriedPromise(promises, terms);
  if (carried && carried.first.allowanceMinor !== terms.allowanceMinor)
    changed.push("the budget that it would carry on");
  return changed;
}

export const currentGate: Gate = {
  id: "current",
  title: "Nothing has changed since this revision",
  integrity: true,
  check(facts) {
    const changed = whatHasChanged(facts);
    return {
      passes: changed.length === 0,
      measured: changed.length === 0 ? "No change" : `Changed: ${changed.join(", ")}`,
      limit: "The same product and policy",
      remedy: `${facts.started ? "Request a new launch" : "Revise the launch"}, which takes in the changes, and have it approved again.`,
    };
  },
};

export const protectedGate: Gate = {
  id: "protected",
  title: "No protected feature affects the price",
  integrity: true,
  check({ terms }) {
    const names = terms.features.filter((feature) => feature.class === "protected").map((feature) => feature.name);
    return {
      passes: names.length === 0,
      measured: names.length === 0 ? "None used" : `Uses ${names.join(", ")}`,
      limit: "None",
      remedy: `Revise the launch to leave out ${names.join(", ")}. A baseline that depends on a protected feature must itself be changed.`,
    };
  },
};

export const proxyGate: Gate = {
  id: "proxies",
  title: "Each proxy has a written reason",
  integrity: true,
  check({ terms }) {
    const proxies = terms.features.filter((feature) => feature.class === "proxy");
    if (proxies.length === 0) return null;
    const names = proxies.filter((feature) => feature.justification === "").map((feature) => feature.name);
    return {
      passes: names.length === 0,
      measured: names.length === 0 ? counted(proxies.length, "reason") + " given" : `No reason for ${names.join(", ")}`,
      limit: "A reason for each",
      remedy: `Revise the launch to say why ${names.join(", ")} may affect the price, or leave it out.`,
    };
  },
};

export const freezeGate: Gate = {
  id: "freeze",
  title: "No freeze is in force",
  integrity: true,
  check({ terms, freezes, atMs }) {
    const freeze = freezeAt(freezes, atMs);
    return {
      passes: freeze === null,
      measured: freeze
        ? `Prices are ${freeze.pinned ? "pinned" : "capped"} at ${formatMoney(freeze.priceMinor, terms.currency)}`
        : "None",
      limit: "None",
      remedy: "Wait for the freeze to end, or have an approver lift it.",
    };
  },
};
