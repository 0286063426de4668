import { ButtonLink, Callout } from "@/app/_components";
import { can, type Actor } from "@/lib/server/accounts/actor";
import type { CertificateView } from "@/lib/server/certificates/queries";
import { whyUnusable } from "@/lib/server/certificates/standing";
import { readDeployment } from "@/lib/server/deployments/queries";
import type { ProductView } from "@/lib/server/products/queries";

interface Props {
  certificate: CertificateView;
  product: ProductView;
  actor: Actor;
}

export async function NextStep({ certificate, product, actor }: Props) {
  const fault = await whyUnusable(certificate, product);
  if (fault) {
    const action = can(actor, "certificates.issue") && (
      <ButtonLink href={`/products/${product.key}/certificates/new?source=live`}>Issue a new certificate</ButtonLink>
    );
    return (
      <Callout tone="warn" title="This certificate cannot support a launch" action={action}>
        {fault}
      </Callout>
    );
  }
  const deployment = await readDeployment({ productId: product.id });
  if (deployment?.counters.status === "running" && deployment.terms.certificate.id === certificate.id) {
    return (
      <div className="print:hidden">
        <Callout tone="good" action={<ButtonLink href={`/deployments/${product.key}`}>Open the deployment</ButtonLink>}>
          The running launch&apos;s floor rests on this certificate.
        </Callout>
      </div>
    );
  }
  if (!can(actor, "launches.request")) return null;
  const href = `/products/${product.key}/launches/new?certificate=${certificate.id}`;
  // A relaunch also learns from the deployment's own draws, which a live log leaves out.
  const hasDraws = certificate.report.overlap.randomRows + (deployment?.counters.settledDraws ?? 0) > 0;
  const launch = (
    <ButtonLink variant={hasDraws ? "primary" : "secondary"} href={href}>
      Request a launch
    </ButtonLink>
  );
  return (
    <div className="print:hidden">
      {hasDraws ? (
        <Callout action={launch}>
          Next, request a launch. Its approver chooses how far below this figure the revenue floor lies.
        </Callout>
      ) : (
        <Callout
          title="This log has no randomized prices"
          action={
            <div className="flex flex-wrap gap-2">
              <ButtonLink variant="primary" href={`${href}&learner=collect`}>
                Request a collection launch
              </ButtonLink>
              {launch}
            </div>
          }
        >
          It certifies the baseline, but cannot teach a learner what other prices would earn. A collection launch keeps
          the baseline and draws a small share ρ of prices from the ladder, above the same floor.
        </Callout>
      )}
    </div>
  );
}
