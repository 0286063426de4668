import { ButtonLink, Callout, JobProgress, Section, TextField, Time } from "@/app/_components";
import type { SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { can } from "@/lib/server/accounts/actor";
import { reportFor, reportQuerySchema, type ReportQuery } from "@/lib/server/audit/request-report";
import { listDeployedProducts } from "@/lib/server/audit/streams";
import { hrefWith, readQuery } from "../../_parts/read-query";
import { ReportSections } from "../../_parts/report-sections";
import { CsvLink, Filters, NothingLaunched, PeriodFields, ProductField } from "../../_parts/scope-fields";

export const metadata = { title: "Reports" };

export default async function ReportsPage({ searchParams }: { searchParams: SearchParams }) {
  const exports = can(await requireActor(), "audit.read");
  const products = await listDeployedProducts();
  if (products.length === 0) return <NothingLaunched />;
  const { given, filters, problem } = await readQuery(reportQuerySchema.partial({ product: true }), searchParams);
  const product = given.product ?? products[0].key;
  return (
    <>
      <Filters problem={problem}>
        <ProductField products={products} chosen={product} />
        <PeriodFields given={given} />
        <TextField type="date" name="before" label="Lowest price before" defaultValue={given.before} />
      </Filters>
      {filters && <Report query={{ ...filters, product }} exports={exports} />}
    </>
  );
}

async function Report({ query, exports }: { query: ReportQuery; exports: boolean }) {
  const answer = await reportFor(query);
  if ("jobId" in answer) {
    return (
      <Section>
        <JobProgress jobId={answer.jobId} label="Reading every quote in the period" />
      </Section>
    );
  }
  const { before, ...scope } = query;
  return (
    <>
      <ReportSections
        {...answer}
        aboveHref={hrefWith("/audit/quotes", { ...scope, only: "paid-above-baseline" })}
        csvLink={(table) => exports && <CsvLink list="report" query={{ ...query, table }} />}
      />
      <Callout
        action={
          exports && (
            <ButtonLink small href={hrefWith("/audit/evidence", scope)}>
              Evidence pack
            </ButtonLink>
          )
        }
      >
        These figures are as of <Time at={answer.report.madeAtMs} />.
        {exports && " The evidence pack adds approvals, changes and checkpoints, ready to print."}
      </Callout>
    </>
  );
}
