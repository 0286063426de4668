import { canonicalJson } from "@/lib/ledger/canonical";
import { now } from "../clock";
import { db } from "../db/client";
import { staleSince } from "../monitoring/stale-alarms";
import type { ProductView } from "../products/queries";
import type { CertificateView } from "./queries";

/** Why a launch should not rest on this certificate now, whatever the organisation's policy. Usually null. */
export async function whyUnusable(certificate: CertificateView, product: ProductView): Promise<string | null> {
  if (canonicalJson(certificate.report.baseline) !== canonicalJson(product.baseline)) {
    return "It is for a baseline that the product does not have now.";
  }
  if (certificate.expiresAtMs <= now())
    return "It has expired, so a launch needs one from a newer log with a time column.";
  if (((await lastStaleAtMs(product.id)) ?? 0) > certificate.asOfMs) {
    return "Live baseline quotes have since earned less than it says, so a launch needs one from newer quotes, or a newer log with a time column.";
  }
  return null;
}

/** When live quotes last showed that the baseline earns less than was certified, unless that alarm was dismissed. */
export async function lastStaleAtMs(productId: string): Promise<number | null> {
  return (await staleSince(db(), [productId])).get(productId) ?? null;
}
