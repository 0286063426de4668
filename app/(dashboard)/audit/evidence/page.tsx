import { z } from "zod";
import { JobProgress, PageHeader, PrintButton, Section } from "@/app/_components";
import type { SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { assembleEvidence } from "@/lib/server/audit/evidence-pack";
import { scopeSchema } from "@/lib/server/audit/quote-filters";
import { listDeployedProducts } from "@/lib/server/audit/streams";
import { readQuery } from "../_parts/read-query";
import { Filters, NothingLaunched, PeriodFields, ProductField } from "../_parts/scope-fields";
import { Pack } from "./pack";

export const metadata = { title: "Evidence pack" };

export default async function EvidencePage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireActor("audit.read");
  const products = await listDeployedProducts();
  const { given, filters, problem } = await readQuery(
    scopeSchema.extend({ launch: z.string().max(100).optional() }),
    searchParams,
  );
  const pack =
    filters && (filters.launch ?? filters.product) ? await assembleEvidence(actor, filters, filters.launch) : null;
  const ready = pack && "report" in pack ? pack : null;
  return (
    <>
      <PageHeader
        breadcrumbs={[{ label: "Audit trail", href: "/audit/reports" }]}
        title={ready ? `Evidence pack: ${ready.plan.range.name}` : "Evidence pack"}
        description={
          !ready &&
          "Approvals, prices, changes and signed checkpoints for a product over some days, ready to print. A launch’s own page links to its pack."
        }
        actions={ready && <PrintButton label="Print or save as PDF" />}
      />
      {products.length === 0 ? (
        <NothingLaunched />
      ) : (
        <Filters problem={problem} submit="Make the pack">
          <ProductField products={products} chosen={ready?.plan.range.key ?? given.product} />
          <PeriodFields given={given} />
        </Filters>
      )}
      {pack && "jobId" in pack && (
        <Section>
          <JobProgress jobId={pack.jobId} label="Reading every quote in the period" />
        </Section>
      )}
      {ready && <Pack pack={ready} madeBy={actor.name} />}
    </>
  );
}
