import { ButtonLink, Callout, JobProgress, PageHeader, PrintButton, Section, TextLink } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { formatCount } from "@/lib/format";
import { can, type Actor } from "@/lib/server/accounts/actor";
import { listAttempts, readAttempt, type AttemptView } from "@/lib/server/certificates/attempts";
import { readCertificate, readDiagnostics } from "@/lib/server/certificates/queries";
import { readProductById, type ProductView } from "@/lib/server/products/queries";
import { AttemptBadge, AttemptsTable } from "../_parts/attempts-table";
import { Assumptions, Checks } from "./assumptions";
import { Bound, Headline } from "./bound";
import { Coverage, Demand } from "./demand";
import { NextStep } from "./next-step";
import { Overlap } from "./overlap";
import { Provenance } from "./provenance";
import { Reweighting, Sensitivity } from "./robustness";

export const metadata = { title: "Certificate" };

export default async function CertificatePage({ params }: { params: Promise<{ id: string }> }) {
  const actor = await requireActor();
  const attempt = await readAttempt((await params).id);
  const product = await readProductById(attempt.productId);
  const siblings = attempt.log && (await listAttempts({ productId: product.id, logHash: attempt.log.hash }));
  return (
    <>
      <PageHeader
        title={`Certificate for ${product.name}`}
        breadcrumbs={[
          { label: "Products", href: "/products" },
          { label: product.name, href: `/products/${product.key}` },
          { label: "Certificates", href: `/products/${product.key}/certificates` },
        ]}
        badge={<AttemptBadge attempt={attempt} />}
        description={product.simulated && "This product's data is simulated."}
        actions={
          attempt.result && (
            <>
              <ButtonLink href={`/api/v1/certificates/${attempt.id}/document`}>Download</ButtonLink>
              <PrintButton />
            </>
          )
        }
      />
      {attempt.status === "pending" && (
        <Section>
          <JobProgress jobId={attempt.jobId} label="Computing the certificate" />
        </Section>
      )}
      {attempt.status === "refused" && <Refused {...{ attempt, product, actor }} />}
      {attempt.status === "issued" && <Issued {...{ attempt, product, actor }} />}
      {siblings && (
        <Section
          title="Every attempt"
          description={
            <>
              {formatCount(siblings.total, "attempt")} for{" "}
              <TextLink href={`/products/${product.key}/certificates`}>this product</TextLink> or on these records. The
              confidence is for one attempt, not the best of several.
            </>
          }
          className="break-inside-avoid"
          flush
        >
          <AttemptsTable attempts={siblings.attempts} currentId={attempt.id} />
        </Section>
      )}
    </>
  );
}

interface Props {
  attempt: AttemptView;
  product: ProductView;
  actor: Actor;
}

function Refused({ attempt, product, actor }: Props) {
  const action = attempt.log ? (
    <ButtonLink href={`/logs/${attempt.log.id}`}>Open the log</ButtonLink>
  ) : (
    can(actor, "certificates.issue") && (
      <ButtonLink href={`/products/${product.key}/certificates/new?source=live`}>Try again</ButtonLink>
    )
  );
  return (
    <Callout tone="bad" title="No certificate was issued" action={action}>
      {attempt.refusal}
    </Callout>
  );
}

async function Issued({ attempt, product, actor }: Props) {
  const certificate = await readCertificate(attempt.id);
  const { report } = certificate;
  const { demand, coverage, omittedFeatures } = await readDiagnostics(attempt.id);
  return (
    <>
      <Headline report={report} />
      <NextStep {...{ certificate, product, actor }} />
      <Bound report={report} />
      <Assumptions report={report} />
      <Sensitivity report={report} />
      <Reweighting report={report} />
      <Checks report={report} />
      <Overlap report={report} />
      {demand && omittedFeatures.length > 0 && (
        <Callout>
          The log has too many levels to describe in full, so the curve and V₀ leave out {omittedFeatures.join(", ")}.
          R̲0 does not rest on either.
        </Callout>
      )}
      {demand && <Demand demand={demand} report={report} />}
      {coverage.randomRows > 0 && <Coverage coverage={coverage} />}
      <Provenance certificate={certificate} attempt={attempt} />
    </>
  );
}
