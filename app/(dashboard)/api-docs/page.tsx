import { ButtonLink, Code, Facts, PageHeader, Section, Tabs, TextLink } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { formatNumber } from "@/lib/format";
import { can } from "@/lib/server/accounts/actor";
import { MAX_JSON_BYTES } from "@/lib/server/api/read-json";
import { OPERATIONS } from "@/lib/server/api/registry";
import { config } from "@/lib/server/config";
import { apiDocument } from "@/lib/server/openapi/operations";
import { MAX_BATCH } from "@/lib/server/serving/schemas";
import { OperationReference } from "./operation-reference";

export const metadata = { title: "API reference" };

export default async function ApiDocsPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireActor();
  const document = apiDocument(OPERATIONS);
  const asked = (await readFilters(searchParams)).tag;
  const tags = document.tags.map(({ name }) => name);
  const tag = tags.find((name) => name === asked) ?? tags[0];
  const routes = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  const keys = can(actor, "installation.manage") ? <TextLink href="/settings/keys">Settings</TextLink> : "Settings";

  return (
    <>
      <PageHeader
        title="API reference"
        description="Everything but approval can be scripted. Each product's Integrate tab has snippets ready to run."
        actions={<ButtonLink href="/api/v1/openapi.json">OpenAPI 3.1 document</ButtonLink>}
      />
      <Section>
        <Facts
          items={[
            { label: "Address", value: <Code>{document.servers[0].url}</Code> },
            {
              label: "Authentication",
              value: <Code>Authorization: Bearer KEY</Code>,
              hint: <>An admin makes keys in {keys}. Each route names the scope that it needs.</>,
            },
            {
              label: "Errors",
              value: (
                <>
                  RFC 9457 problems: <Code>detail</Code> gives the cause, and <Code>field</Code> the input to correct
                </>
              ),
              hint: "After a 429 or 503, wait for Retry-After and send the same request again.",
            },
            {
              label: "Limits",
              value: `${MAX_JSON_BYTES / 2 ** 20} MiB of JSON, ${formatNumber(MAX_BATCH)} items in a batch, and ${formatNumber(config().rateLimit)} requests a second for each key`,
            },
          ]}
        />
      </Section>
      <Tabs
        label="Parts of the API"
        tabs={tags.map((name) => ({
          label: name,
          href: `/api-docs?${new URLSearchParams({ tag: name })}`,
          current: name === tag,
        }))}
      />
      <Section flush>
        <div className="divide-y">
          {routes
            .filter(({ operation }) => operation.tags.includes(tag))
            .map((route, index) => (
              <OperationReference key={route.operation.operationId} document={document} open={index === 0} {...route} />
            ))}
        </div>
      </Section>
    </>
  );
}
