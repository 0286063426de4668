import { ButtonLink, EmptyState, Pager, Section } from "@/app/_components";
import { LaunchTable } from "@/app/(dashboard)/launches/_parts/launch-table";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { can } from "@/lib/server/accounts/actor";
import { listLaunches } from "@/lib/server/launches/queries";
import { readProduct } from "@/lib/server/products/queries";

export const metadata = { title: "Launches" };

export default async function LaunchesPage({
  params,
  searchParams,
}: {
  params: Promise<{ key: string }>;
  searchParams: SearchParams;
}) {
  const actor = await requireActor("view");
  const product = await readProduct((await params).key);
  const { launches, next } = await listLaunches({
    productId: product.id,
    after: (await readFilters(searchParams)).after,
  });
  const request = can(actor, "launches.request") && (
    <ButtonLink variant="primary" href={`/products/${product.key}/launches/new`}>
      Request a launch
    </ButtonLink>
  );
  return (
    <Section title="Launches" actions={launches.length > 0 && request} flush>
      <LaunchTable
        label="Launches"
        launches={launches}
        ofOneProduct
        empty={
          <EmptyState title="No launch yet" action={request}>
            A launch asks to let the learner set this product&apos;s prices, above a floor that rests on a certificate.
          </EmptyState>
        }
      />
      <Pager next={next} />
    </Section>
  );
}
