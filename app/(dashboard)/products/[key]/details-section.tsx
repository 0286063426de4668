import { Code, Facts, FormDialog, Section, TextField } from "@/app/_components";
import { toMajor } from "@/lib/engine/money";
import { formatDuration, formatMoney, formatNumber } from "@/lib/format";
import { describeBaseline } from "@/lib/logs/describe-policy";
import { declaredBaseline } from "@/lib/logs/policy-baseline";
import type { ProductView } from "@/lib/server/products/queries";
import { saveBaseline, saveProduct } from "../actions";
import { TrafficFields } from "../traffic-fields";
import { BaselineEditor } from "./_policy/baseline-fields";

export function DetailsSection({ product, canEdit }: { product: ProductView; canEdit: boolean }) {
  const { key, name, currency, baseline, features, offersPerDay, windowMs, unitCostMinor } = product;
  const unitCost = unitCostMinor === null ? undefined : toMajor(unitCostMinor, currency);
  const actions = canEdit && (
    <>
      <FormDialog
        small
        trigger="Change baseline"
        title="Change the baseline"
        description="Certificates and approvals are for one baseline. A new one voids them, and stops a running deployment."
        action={saveBaseline}
        hidden={{ key }}
        submit="Change baseline"
        variant="danger"
      >
        <BaselineEditor initial={declaredBaseline(baseline, currency)} currency={currency} features={features} />
      </FormDialog>
      <FormDialog small trigger="Edit" title="Edit the product" action={saveProduct} hidden={{ key }} submit="Save">
        <TextField name="name" label="Name" required maxLength={100} defaultValue={name} />
        <TrafficFields offersPerDay={offersPerDay} windowMs={windowMs} unitCost={unitCost} />
      </FormDialog>
    </>
  );
  return (
    <Section title="Details" actions={actions}>
      <Facts
        items={[
          { label: "Baseline", value: describeBaseline(baseline, currency), hint: "The price without any learning" },
          { label: "Key", value: <Code>{key}</Code> },
          { label: "Currency", value: currency },
          { label: "Offers a day", value: formatNumber(offersPerDay) },
          { label: "Time to decide", value: formatDuration(windowMs) },
          { label: "Unit cost", value: unitCostMinor === null ? "Not given" : formatMoney(unitCostMinor, currency) },
        ]}
      />
    </Section>
  );
}
