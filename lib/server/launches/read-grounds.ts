import { certificateEvidence } from "@/lib/policy/certificate-evidence";
import type { Grounds } from "@/lib/policy/draft-terms";
import { readCertificate } from "../certificates/queries";
import { readDeployment } from "../deployments/queries";
import { readPolicy } from "../policies/queries";
import { readProductById, type ProductView } from "../products/queries";

/** What a launch on this certificate would be drawn up from, as things stand. */
export async function readGrounds(certificateId: string): Promise<Grounds & { product: ProductView; logId: string }> {
  const { id, productId, logId, hash, asOfMs, expiresAtMs, report } = await readCertificate(certificateId);
  const { lowerBoundMinor, laterLowerBoundMinor, baseline, delta } = report;
  return {
    ...(await readPolicy()),
    logId,
    product: await readProductById(productId),
    certified: {
      certificate: { id, hash, lowerBoundMinor, laterLowerBoundMinor, expiresAtMs },
      ...{ baseline, delta },
      featureNames: report.features.map((feature) => feature.name),
    },
    evidence: certificateEvidence(report, asOfMs),
    promises: (await readDeployment({ productId }))?.counters.promises ?? [],
  };
}
