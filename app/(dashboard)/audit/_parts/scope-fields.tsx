import { RiDownloadLine } from "@remixicon/react";
import type { ComponentProps } from "react";
import { ButtonLink, Callout, EmptyState, FilterBar, Section, SelectField, TextField } from "@/app/_components";
import type { DeployedProduct } from "@/lib/server/audit/streams";
import { hrefWith, type Given } from "./read-query";

export function ProductField({
  products,
  chosen,
  all,
}: {
  products: DeployedProduct[];
  chosen?: string;
  all?: boolean;
}) {
  const options = products.map(({ key, name }) => ({ value: key, label: name }));
  if (all) options.unshift({ value: "", label: "All products" });
  return <SelectField name="product" label="Product" defaultValue={chosen} options={options} />;
}

/** These wrap as one, so that the two ends stay side by side. */
export function PeriodFields({ given, withTime }: { given: Given; withTime?: boolean }) {
  return (
    <fieldset
      aria-label="Period"
      className="flex min-w-0 flex-wrap items-end gap-3 max-sm:w-full [&>div]:grow [&>div]:basis-36"
    >
      {(given.from ?? given.until) && <input type="hidden" name="timeZone" value={given.timeZone} />}
      <TextField type="date" name="from" label={`From (${given.timeZone})`} defaultValue={given.from} />
      <TextField type="date" name="until" label="Until, inclusive" defaultValue={given.until} />
      {withTime && (
        <TextField type="time" name="untilTime" label="Up to this time on it" defaultValue={given.untilTime} />
      )}
    </fieldset>
  );
}

export function Filters({ problem, ...bar }: ComponentProps<typeof FilterBar> & { problem: string | null }) {
  return (
    <>
      <FilterBar {...bar} />
      {problem && (
        <div role="alert">
          <Callout tone="bad" title="These filters cannot be applied">
            {problem}
          </Callout>
        </div>
      )}
    </>
  );
}

export function CsvLink({ list, query }: { list: string; query: Parameters<typeof hrefWith>[1] }) {
  return (
    <ButtonLink small href={hrefWith(`/api/v1/audit/${list}.csv`, query)}>
      <RiDownloadLine aria-hidden />
      Export CSV
    </ButtonLink>
  );
}

export function NothingLaunched() {
  return (
    <Section flush>
      <EmptyState
        title="No prices have been served yet"
        action={<ButtonLink href="/launches">See launches</ButtonLink>}
      >
        Once a launch is approved and started, every price it quotes is recorded here with its reason.
      </EmptyState>
    </Section>
  );
}
