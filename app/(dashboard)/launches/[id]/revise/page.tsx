import { redirect } from "next/navigation";
import { PageHeader } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { choicesOf } from "@/lib/policy/choices";
import { isOpen } from "@/lib/policy/launch-state";
import { listCertificates, readCertificate } from "@/lib/server/certificates/queries";
import { readLaunch } from "@/lib/server/launches/queries";
import { readGrounds } from "@/lib/server/launches/read-grounds";
import { revise } from "../../_form/actions";
import { CertificateChoice } from "../../_form/certificate-choice";
import { LaunchForm } from "../../_form/launch-form";
import { crumbsTo } from "../../_parts/crumbs";
import { asShown } from "../launch-props";

export const metadata = { title: "Revise a launch" };

export default async function RevisePage({
  params,
  searchParams,
}: {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}) {
  await requireActor("launches.request");
  const launch = await readLaunch((await params).id);
  const page = `/launches/${launch.id}`;
  if (!isOpen(launch.state)) redirect(page);
  const { certificate: certificateId = launch.revision.certificateId } = await readFilters(searchParams);
  const [[newest], chosen, grounds] = await Promise.all([
    listCertificates({ productId: launch.productId }, 1),
    readCertificate(certificateId),
    readGrounds(certificateId),
  ]);
  return (
    <>
      <PageHeader
        breadcrumbs={crumbsTo(launch)}
        title="Revise the launch"
        description="A revision reruns the gates and clears the approvals. It makes you a requester, so you cannot approve it."
      />
      <CertificateChoice chosen={chosen} newest={newest} hrefFor={(id) => `${page}/revise?certificate=${id}`} />
      <LaunchForm
        grounds={grounds}
        choices={choicesOf(launch.revision.terms)}
        action={revise}
        hidden={asShown(launch)}
        submit="Save as a new revision"
        cancelHref={page}
      />
    </>
  );
}
