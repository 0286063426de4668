import { RiAwardLine } from "@remixicon/react";
import { AttemptsTable } from "@/app/(dashboard)/certificates/_parts/attempts-table";
import { AutoRefresh, ButtonLink, EmptyState, Lead, Pager, Section, TextLink, Time } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { formatCount, formatMoney } from "@/lib/format";
import { can } from "@/lib/server/accounts/actor";
import { listAttempts } from "@/lib/server/certificates/attempts";
import { listCertificates } from "@/lib/server/certificates/queries";
import { whyUnusable } from "@/lib/server/certificates/standing";
import { readProduct } from "@/lib/server/products/queries";

export const metadata = { title: "Certificates" };

interface Props {
  params: Promise<{ key: string }>;
  searchParams: SearchParams;
}

export default async function CertificatesPage({ params, searchParams }: Props) {
  const actor = await requireActor();
  const product = await readProduct((await params).key);
  const { attempts, total, next } = await listAttempts(
    { productId: product.id },
    (await readFilters(searchParams)).after,
  );
  const [latest] = await listCertificates({ productId: product.id }, 1);
  const issue = can(actor, "certificates.issue") && (
    <ButtonLink variant="primary" href={`/products/${product.key}/certificates/new`}>
      Issue a certificate
    </ButtonLink>
  );

  if (total === 0) {
    return (
      <Section>
        <EmptyState title="No certificate yet" icon={<RiAwardLine />} action={issue}>
          A certificate proves from a log how much today&apos;s prices earn at least. A launch needs one, because the
          revenue floor is set from it. {!issue && "A product manager can issue one."}
        </EmptyState>
      </Section>
    );
  }
  return (
    <>
      {attempts.some(({ status }) => status === "pending") && <AutoRefresh everyMs={2_000} />}
      {latest && (
        <Lead>
          By the <TextLink href={`/certificates/${latest.id}`}>latest certificate</TextLink>, the baseline earns at
          least <strong>{formatMoney(latest.report.lowerBoundMinor, product.currency)} an offer</strong>.{" "}
          {(await whyUnusable(latest, product)) ?? (
            <>
              It can support a launch until <Time at={latest.expiresAtMs} style="date" />.
            </>
          )}
        </Lead>
      )}
      <Section
        title="Every attempt"
        description="Refusals stay on the list, so trying again for a better figure shows."
        actions={issue}
        flush
      >
        <AttemptsTable attempts={attempts} empty="There are no older attempts." />
        <Pager next={next} summary={formatCount(total, "attempt")} />
      </Section>
    </>
  );
}
