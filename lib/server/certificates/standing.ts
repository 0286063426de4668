import { canonicalJson } from "@/lib/ledger/canonical";
import { now } from "../clock";
import type { ProductView } from "../products/queries";
import type { CertificateView } from "./queries";

/** Why no launch could use this certificate now, whatever the organisation's policy. Null if one could. */
export async function whyUnusable(certificate: CertificateView, product: ProductView): Promise<string | null> {
  if (canonicalJson(certificate.report.baseline) !== canonicalJson(product.baseline)) {
    return "It is for a baseline that the product does not have now.";
  }
  if (certificate.expiresAtMs <= now()) return "It has expired, so a launch needs one from a newer log.";
  return null;
}
