import { notFound } from "next/navigation";
import { ButtonLink, EmptyState, Lead, Section } from "@/app/_components";
import { request } from "@/app/(dashboard)/launches/_form/actions";
import { CertificateChoice } from "@/app/(dashboard)/launches/_form/certificate-choice";
import { LaunchForm } from "@/app/(dashboard)/launches/_form/launch-form";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { choicesOf } from "@/lib/policy/choices";
import { draftTerms } from "@/lib/policy/draft-terms";
import { listCertificates, readCertificate } from "@/lib/server/certificates/queries";
import { readLaunch } from "@/lib/server/launches/queries";
import { readGrounds } from "@/lib/server/launches/read-grounds";
import { readProduct } from "@/lib/server/products/queries";

export const metadata = { title: "Request a launch" };

export default async function NewLaunchPage({
  params,
  searchParams,
}: {
  params: Promise<{ key: string }>;
  searchParams: SearchParams;
}) {
  await requireActor("launches.request");
  const product = await readProduct((await params).key);
  const base = `/products/${product.key}`;
  const newest = (await listCertificates({ productId: product.id }, 1)).at(0);
  if (!newest) {
    return (
      <Section>
        <EmptyState
          title="A launch needs a certificate"
          action={
            <ButtonLink variant="primary" href={`${base}/certificates`}>
              Certify the baseline
            </ButtonLink>
          }
        >
          The floor rests on what the baseline is certified to earn.
        </EmptyState>
      </Section>
    );
  }

  const filters = await readFilters(searchParams);
  const earlier = filters.from ? await readLaunch(filters.from) : null;
  const chosen = await readCertificate(filters.certificate ?? earlier?.revision.certificateId ?? newest.id);
  if ([chosen, earlier].some((one) => one && one.productId !== product.id)) notFound();
  const grounds = await readGrounds(chosen.id);
  const learner = filters.learner === "collect" ? ({ kind: "collect" } as const) : undefined;
  const choices = choicesOf(earlier?.revision.terms ?? draftTerms(grounds, { learner }));
  const kept = earlier ? `&from=${earlier.id}` : learner ? "&learner=collect" : "";
  return (
    <>
      <Lead>
        {earlier
          ? `These are the terms of launch ${earlier.number}. They must pass the gates and be approved again.`
          : "Each term starts at a value that suits this product and the policy. Someone else must approve the launch."}
      </Lead>
      <CertificateChoice
        chosen={chosen}
        newest={newest}
        hrefFor={(id) => `${base}/launches/new?certificate=${id}${kept}`}
      />
      <LaunchForm
        grounds={grounds}
        choices={choices}
        action={request}
        hidden={earlier ? { from: earlier.id } : {}}
        submit="Request the launch"
        cancelHref={`${base}/launches`}
      />
    </>
  );
}
