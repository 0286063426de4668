import { z } from "zod";
import { Pager, Section, SelectField, TextField } from "@/app/_components";
import type { SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { can } from "@/lib/server/accounts/actor";
import {
  governanceFiltersSchema,
  listActors,
  listGovernance,
  listGovernanceKinds,
} from "@/lib/server/audit/governance-trail";
import { GovernanceTable, inWords } from "../../_parts/governance-table";
import { readQuery } from "../../_parts/read-query";
import { CsvLink, Filters, PeriodFields } from "../../_parts/scope-fields";

export const metadata = { title: "Governance changes" };

const querySchema = governanceFiltersSchema.extend({ before: z.coerce.number().pipe(z.int().min(0)).optional() });

export default async function GovernancePage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireActor();
  const { given, filters, problem } = await readQuery(querySchema, searchParams);
  const [kinds, actors] = await Promise.all([listGovernanceKinds(), listActors()]);
  const page = filters && (await listGovernance(filters, { before: filters.before }));
  return (
    <>
      <Filters problem={problem}>
        <SelectField
          name="kind"
          label="Kind"
          defaultValue={given.kind}
          options={[{ value: "", label: "Any kind" }, ...kinds.map((value) => ({ value, label: inWords(value) }))]}
        />
        <SelectField
          name="actor"
          label="By"
          defaultValue={given.actor}
          options={[{ value: "", label: "Anyone" }, ...actors.map(([value, label]) => ({ value, label }))]}
        />
        <TextField name="about" label="Mentions" placeholder="A product key or an id" defaultValue={given.about} />
        <PeriodFields given={given} />
      </Filters>
      {page && (
        <Section
          flush
          title="Governance changes"
          description="Each was committed together with the change itself. Open one to see all that it records."
          actions={can(actor, "audit.read") && <CsvLink list="governance" query={{ ...filters, before: undefined }} />}
        >
          <GovernanceTable
            events={page.events}
            empty={
              page.next ? "No match so far. The next page looks further back." : "No change matches these filters."
            }
          />
          <Pager param="before" next={page.next} />
        </Section>
      )}
    </>
  );
}
