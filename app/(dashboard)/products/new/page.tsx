import { ActionForm, ButtonLink, FieldRow, PageHeader, Section, SelectField, Tabs, TextField } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { addProduct } from "../actions";
import { TrafficFields } from "../traffic-fields";
import { NameFields } from "./name-fields";

export const metadata = { title: "New product" };

const currencyNames = new Intl.DisplayNames("en", { type: "currency" });
const CURRENCIES = Intl.supportedValuesOf("currency").map((code) => ({
  value: code,
  label: `${code}, ${currencyNames.of(code)}`,
}));

export default async function NewProductPage({ searchParams }: { searchParams: SearchParams }) {
  await requireActor("products.write");
  const fromFile = (await readFilters(searchParams)).from === "policy";
  return (
    <>
      <PageHeader
        title="New product"
        breadcrumbs={[{ label: "Products", href: "/products" }]}
        description="Next you will import a log of its past prices."
      />
      <Tabs
        label="How to describe it"
        tabs={[
          { label: "Describe it here", href: "/products/new", current: !fromFile },
          { label: "From a policy file", href: "/products/new?from=policy", current: fromFile },
        ]}
      />
      <Section className="max-w-3xl">
        <ActionForm
          action={addProduct}
          submit="Create product"
          secondary={<ButtonLink href="/products">Cancel</ButtonLink>}
        >
          <NameFields />
          {fromFile ? (
            <TextField
              name="policyFile"
              label="Logging policy file"
              type="file"
              accept=".json,application/json"
              required
              hint="It gives the currency, the features and the baseline."
            />
          ) : (
            <FieldRow>
              <SelectField
                name="currency"
                label="Currency"
                options={CURRENCIES}
                defaultValue="USD"
                hint="It cannot be changed later."
              />
              <TextField
                name="price"
                label="Today's price"
                type="number"
                min={0}
                required
                hint="This is the baseline. If it varies, give a typical one: you can describe the rule as you import."
              />
            </FieldRow>
          )}
          <TrafficFields />
        </ActionForm>
      </Section>
    </>
  );
}
