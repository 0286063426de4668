import { RiSnowflakeLine } from "@remixicon/react";
import {
  Badge,
  Choices,
  ConfirmDialog,
  EmptyState,
  FieldRow,
  PageHeader,
  Section,
  SelectField,
  Table,
  TextField,
  TextLink,
} from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { formatMoney } from "@/lib/format";
import { can } from "@/lib/server/accounts/actor";
import { actorNames } from "@/lib/server/accounts/queries";
import { nowDate } from "@/lib/server/clock";
import { listProducts, type ProductView } from "@/lib/server/products/queries";
import { listFreezes } from "@/lib/server/restrictions/queries";
import { freeze, lift } from "./actions";
import { PeriodBadge, PeriodFields, PeriodText } from "./period";

export const metadata = { title: "Freezes" };

const KINDS = [
  { value: "cap", label: "Cap", hint: "Everyone gets the baseline, or this price if it is lower." },
  { value: "pin", label: "Pin", hint: "Everyone gets exactly this price." },
];

function NewFreeze({ products }: { products: ProductView[] }) {
  return (
    <ConfirmDialog
      trigger="Freeze prices"
      triggerVariant="primary"
      title="Freeze a product's prices"
      description="Open quotes above the price are voided and quoted again. While a freeze alters the baseline, the floor's promise is suspended."
      action={freeze}
      submit="Freeze"
    >
      <FieldRow>
        <SelectField
          name="productKey"
          label="Product"
          options={products.map(({ key, name, currency }) => ({ value: key, label: `${name} (${currency})` }))}
        />
        <TextField name="priceMinor" label="Price" type="number" min={0} required />
      </FieldRow>
      <Choices name="kind" label="Kind" options={KINDS} defaultValue="cap" />
      <PeriodFields />
    </ConfirmDialog>
  );
}

export default async function FreezesPage() {
  const actor = await requireActor("view");
  const [freezes, products] = await Promise.all([listFreezes(), listProducts()]);
  const names = await actorNames(freezes.flatMap((one) => [one.createdBy, one.liftedBy]));
  const mayWrite = can(actor, "restrictions.write");
  return (
    <>
      <PageHeader
        title="Freezes"
        description="A freeze caps or pins a product's prices for a period, such as a declared emergency. No launch starts or ramps up during one."
        actions={mayWrite && products.length > 0 && <NewFreeze products={products} />}
      />
      <Section flush>
        <Table
          label="Freezes"
          rows={freezes}
          rowKey={(one) => one.id}
          empty={
            <EmptyState title="No prices have been frozen" icon={<RiSnowflakeLine />}>
              An approver or admin can freeze a product now, or for a period to come.
            </EmptyState>
          }
          columns={[
            {
              header: "Product",
              cell: ({ product }) => <TextLink href={`/products/${product.key}`}>{product.name}</TextLink>,
            },
            {
              header: "Prices",
              className: "whitespace-nowrap",
              cell: ({ kind, priceMinor, product }) =>
                `${kind === "cap" ? "Capped" : "Pinned"} at ${formatMoney(priceMinor, product.currency)}`,
            },
            { header: "State", cell: (one) => (one.liftedAt ? <Badge>Lifted</Badge> : <PeriodBadge period={one} />) },
            {
              header: "Period",
              cell: (one) => (
                <PeriodText
                  period={{
                    from: one.from,
                    until: one.liftedAt && one.liftedAt >= one.from ? one.liftedAt : one.until,
                  }}
                />
              ),
            },
            {
              header: "Reason",
              className: "min-w-48",
              cell: ({ reason, createdBy, liftedBy }) => (
                <>
                  {reason}
                  <p className="text-xs text-muted">
                    Set by {names[createdBy]}
                    {liftedBy && `, lifted by ${names[liftedBy]}`}
                  </p>
                </>
              ),
            },
            mayWrite && {
              header: "",
              numeric: true,
              cell: ({ id, product, liftedAt, until }) =>
                !liftedAt &&
                (!until || until > nowDate()) && (
                  <ConfirmDialog
                    small
                    trigger="Lift"
                    title={`Lift the freeze on ${product.name}`}
                    description="A running launch sets prices again from the next quote."
                    action={lift}
                    hidden={{ id }}
                    submit="Lift it"
                  />
                ),
            },
          ]}
        />
      </Section>
    </>
  );
}
