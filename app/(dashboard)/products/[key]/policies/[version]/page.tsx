import { notFound } from "next/navigation";
import { ButtonLink, CodeBlock, Columns, Section } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { policyFileText } from "@/lib/logs/policy-file";
import { can } from "@/lib/server/accounts/actor";
import { readLoggingPolicy, readProduct } from "@/lib/server/products/queries";
import { PolicyFacts } from "../../_policy/policy-facts";

export const metadata = { title: "Logging policy" };

export default async function PolicyPage({ params }: { params: Promise<{ key: string; version: string }> }) {
  const actor = await requireActor();
  const { key, version } = await params;
  if (!/^\d{1,9}$/.test(version)) notFound();
  const { policy } = await readLoggingPolicy((await readProduct(key)).id, Number(version));
  const change = can(actor, "products.write") && (
    <ButtonLink href={`/products/${key}/policies/new?from=${version}`}>Edit as a new version</ButtonLink>
  );
  return (
    <Columns>
      <Section title={`Logging policy, version ${version}`} actions={change}>
        <PolicyFacts policy={policy} />
      </Section>
      <Section
        title="As a file"
        description="For the command line, or another installation."
        actions={<ButtonLink href={`/api/v1/products/${key}/policies/${version}`}>Download</ButtonLink>}
      >
        <CodeBlock label="Policy file" code={policyFileText(policy)} />
      </Section>
    </Columns>
  );
}
