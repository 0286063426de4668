import { AutoRefresh, ButtonLink, Callout, Code, CodeBlock, Columns, Section, Tabs, TextLink } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { can } from "@/lib/server/accounts/actor";
import { config } from "@/lib/server/config";
import { exampleRequest } from "@/lib/server/integration/example-request";
import { readIntegration } from "@/lib/server/integration/queries";
import { LANGUAGES, snippetsFor, type Language } from "@/lib/server/integration/snippets";
import { LatestQuotes, RefusedRequests, RequestsLead } from "./latest-requests";
import { WhatToSend } from "./what-to-send";

export const metadata = { title: "Integrate" };

interface Props {
  params: Promise<{ key: string }>;
  searchParams: SearchParams;
}

export default async function IntegratePage({ params, searchParams }: Props) {
  const actor = await requireActor();
  const { key } = await params;
  const integration = await readIntegration(key);
  const { pricing, stage, hints } = integration;
  const languages = Object.keys(LANGUAGES) as Language[];
  const asked = (await readFilters(searchParams)).language;
  const language = languages.find((name) => name === asked) ?? "curl";
  const makeKey = can(actor, "installation.manage") ? (
    <TextLink href="/settings/keys">Make an API key</TextLink>
  ) : (
    "Ask an admin for an API key"
  );

  return (
    <>
      <AutoRefresh />
      <RequestsLead {...integration} />
      {(stage === null || stage === "retired") && (
        <Callout
          title={stage === null ? "No launch has started yet" : "This product's deployment is retired"}
          action={<ButtonLink href={`/products/${key}/launches`}>Go to launches</ButtonLink>}
        >
          You can wire checkout now. Until a launch starts, a request for a price gets a 409, and checkout shows your
          own.
        </Callout>
      )}
      {hints.map(({ tone, title, advice }) => (
        <Callout key={title} tone={tone} title={title}>
          {advice}
        </Callout>
      ))}
      <Columns aside>
        <Section
          title="Ask for a price"
          description={
            <>
              {makeKey} with the <Code>quotes.serve</Code> scope and put it in <Code>FLOORLINE_API_KEY</Code>. These
              then run as shown. Their quotes are real, and go in the audit trail.
            </>
          }
          actions={<ButtonLink href="/api-docs">API reference</ButtonLink>}
        >
          <Tabs
            label="Language"
            tabs={languages.map((name) => ({
              label: LANGUAGES[name],
              href: `/products/${key}/integrate?language=${name}`,
              current: name === language,
            }))}
          />
          {snippetsFor(language, config().publicUrl, exampleRequest(pricing)).map((snippet) => (
            <CodeBlock key={snippet.label} {...snippet} />
          ))}
        </Section>
        <WhatToSend {...integration} />
      </Columns>
      <RefusedRequests {...integration} />
      <LatestQuotes {...integration} mayAudit={can(actor, "audit.read")} />
    </>
  );
}
