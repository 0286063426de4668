import { FormDialog, Section, SelectField, Table, TextField, TextLink, Time } from "@/app/_components";
import { can, type Actor } from "@/lib/server/accounts/actor";
import { actorNames } from "@/lib/server/accounts/queries";
import { listHolds } from "@/lib/server/audit/legal-holds";
import { ticketFor } from "@/lib/server/audit/look-ups";
import { listProducts } from "@/lib/server/products/queries";
import { hold, release } from "../../actions";

export async function HoldSection({ actor }: { actor: Actor }) {
  const [holds, products] = await Promise.all([listHolds(actor), listProducts()]);
  const names = await actorNames(holds.map(({ createdBy }) => createdBy));
  const mayHold = can(actor, "customers.erase");
  return (
    <Section
      flush
      title="Legal holds"
      description="A hold stops erasure, on request and by age, until it is released. Place one on a single customer from their page."
      actions={
        mayHold && (
          <FormDialog action={hold} trigger="Place a hold" title="Place a legal hold" submit="Place the hold">
            <SelectField
              name="productKey"
              label="Covers"
              options={[
                { value: "", label: "Everything" },
                ...products.map(({ key, name }) => ({ value: key, label: name })),
              ]}
            />
            <TextField name="matter" label="Matter" required hint="Such as a case number." />
          </FormDialog>
        )
      }
    >
      <Table
        label="Legal holds"
        rows={holds}
        rowKey={({ id }) => id}
        empty="Nothing is on hold."
        columns={[
          { header: "Matter", cell: ({ matter }) => matter, className: "font-medium" },
          {
            header: "Covers",
            cell: ({ customerId, productKey }) =>
              customerId ? (
                <TextLink href={`/audit/customers/${ticketFor(actor, customerId)}`}>One customer</TextLink>
              ) : (
                (productKey ?? "Everything")
              ),
          },
          { header: "Placed", cell: ({ createdAt }) => <Time at={createdAt} /> },
          { header: "By", cell: ({ createdBy }) => names[createdBy] },
          mayHold && {
            header: "",
            cell: ({ id, matter }) => (
              <FormDialog
                small
                action={release}
                hidden={{ id }}
                trigger="Release"
                title={`Release the hold for ${matter}`}
                description="What it covers can then be erased, and will be if it is past its retention period."
                submit="Release the hold"
                variant="danger"
              />
            ),
          },
        ]}
      />
    </Section>
  );
}
