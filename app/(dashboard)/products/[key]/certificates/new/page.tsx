import { ActionForm, ButtonLink, EmptyState, FieldRow, Section, Tabs, TextField } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { listCertifiableLogs } from "@/lib/server/certificates/certifiable-logs";
import { readDeployment } from "@/lib/server/deployments/queries";
import { readProduct } from "@/lib/server/products/queries";
import { issueLive } from "./actions";
import { DeltaField, IssueForm } from "./issue-form";

export const metadata = { title: "Issue a certificate" };

interface Props {
  params: Promise<{ key: string }>;
  searchParams: SearchParams;
}

export default async function NewCertificatePage({ params, searchParams }: Props) {
  await requireActor("certificates.issue");
  const product = await readProduct((await params).key);
  const { log, source } = await readFilters(searchParams);
  const logs = await listCertifiableLogs(product.id);
  const deployment = await readDeployment({ productId: product.id });
  const isLive = deployment !== null && source === "live";
  const here = `/products/${product.key}/certificates/new`;

  return (
    <Section
      title="Issue a certificate"
      description="Floorline checks the log against its logging policy, then bounds what the baseline earns an offer. Every attempt is kept, and reviewers see them all."
      className="max-w-3xl"
    >
      {deployment && (
        <Tabs
          label="Evidence"
          tabs={[
            { label: "From a log", href: here, current: !isLive },
            { label: "From live quotes", href: `${here}?source=live`, current: isLive },
          ]}
        />
      )}
      {isLive ? (
        <ActionForm action={issueLive} hidden={{ productKey: product.key }} submit="Issue certificate">
          <p className="text-muted">
            {deployment.terms.learner.kind === "collect"
              ? "The collection launch's settled quotes become a new log, each with the probability of its price. Its randomized prices can then warm-start a learner."
              : "Settled quotes that got the baseline price whoever the customer was (holdout, shadow, stopped and outside the ramp) become a new log. It certifies the same baseline, and no other rule."}
          </p>
          <FieldRow>
            <TextField
              name="days"
              label="Quotes from the last"
              type="number"
              unit="days"
              defaultValue={30}
              hint="Quotes from before a stale-certificate alert are always left out."
            />
            <DeltaField />
          </FieldRow>
        </ActionForm>
      ) : logs.length === 0 ? (
        <EmptyState
          title="There is no log to certify"
          action={
            <ButtonLink variant="primary" href={`/products/${product.key}/logs/new`}>
              Import a log
            </ButtonLink>
          }
        >
          Import a file of past offers first: one row for each price shown, whether or not it sold.
        </EmptyState>
      ) : (
        <IssueForm logs={logs} initialLogId={log} hasDeployment={deployment !== null} />
      )}
    </Section>
  );
}
