import { certificateEvidence } from "@/lib/policy/certificate-evidence";
import type { Grounds } from "@/lib/policy/draft-terms";
import type { TriedPrices } from "@/lib/policy/gates/gate";
import { readCertificate } from "../certificates/queries";
import { sql } from "../db/client";
import { readDeployment, type DeploymentState } from "../deployments/queries";
import { readPolicy } from "../policies/queries";
import { readProductById, type ProductView } from "../products/queries";

const LATEST_DRAWS = 20_000;

function livePricesTried({ streamId, counters }: DeploymentState): Promise<TriedPrices[]> {
  return sql(
    `SELECT price_minor AS "lowMinor", price_minor AS "highMinor", count(*) AS rows
     FROM (SELECT price_minor FROM quotes WHERE stream_id = $1 AND reason = 'random' AND seq <= $2 AND replaced_by IS NULL
           ORDER BY seq DESC LIMIT ${LATEST_DRAWS}) latest
     GROUP BY price_minor ORDER BY price_minor`,
    [streamId, counters.settledThrough],
  );
}

/** What a launch on this certificate would be drawn up from, as things stand. */
export async function readGrounds(certificateId: string): Promise<Grounds & { product: ProductView; logId: string }> {
  const { id, productId, logId, hash, asOfMs, expiresAtMs, report } = await readCertificate(certificateId);
  const { lowerBoundMinor, laterLowerBoundMinor, baseline, delta } = report;
  const deployment = await readDeployment({ productId });
  const evidence = certificateEvidence(report, asOfMs);
  // A certificate renewed from live baseline quotes has no random prices, but the warm start has the deployment's own.
  if (deployment && evidence.tried.length === 0) evidence.tried = await livePricesTried(deployment);
  return {
    ...(await readPolicy()),
    logId,
    product: await readProductById(productId),
    certified: {
      certificate: { id, hash, lowerBoundMinor, laterLowerBoundMinor, expiresAtMs },
      ...{ baseline, delta },
      featureNames: report.features.map((feature) => feature.name),
    },
    evidence,
    promises: deployment?.counters.promises ?? [],
  };
}
