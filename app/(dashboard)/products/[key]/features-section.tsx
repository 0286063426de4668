import { Badge, Choices, FormDialog, Section, Table, TextArea, type Tone } from "@/app/_components";
import type { ClassedFeature } from "@/lib/engine/features";
import { CLASS_LABELS } from "@/lib/logs/feature-classes";
import type { ProductView } from "@/lib/server/products/queries";
import { saveFeatureClass } from "../actions";
import { CLASS_CHOICES, TYPE_LABELS } from "./_policy/labels";

const TONES: Partial<Record<ClassedFeature["class"], Tone>> = { personal: "info", proxy: "warn", protected: "bad" };

export function FeaturesSection({ product, canEdit }: { product: ProductView; canEdit: boolean }) {
  return (
    <Section
      id="features"
      title="Features"
      description="What is known about an offer before it is priced. A feature's class decides where a launch may use it."
      flush
    >
      <Table
        label="Features"
        rows={product.features}
        rowKey={({ name }) => name}
        empty="None yet. They are added as you import a log. With none, the learner looks for the best single price."
        columns={[
          { header: "Name", cell: ({ name }) => name },
          { header: "Type", cell: ({ type }) => TYPE_LABELS[type] },
          {
            header: "Class",
            cell: (feature) => (
              <>
                <Badge tone={TONES[feature.class]}>{CLASS_LABELS[feature.class].label}</Badge>
                <div className="text-xs text-muted">
                  {feature.justification || (feature.class === "proxy" && "Needs a justification")}
                </div>
              </>
            ),
          },
          canEdit && {
            header: "",
            numeric: true,
            cell: (feature) => <ClassDialog productKey={product.key} feature={feature} />,
          },
        ]}
      />
    </Section>
  );
}

function ClassDialog({ productKey, feature }: { productKey: string; feature: ClassedFeature }) {
  const trigger = (
    <>
      Change<span className="sr-only"> the class of {feature.name}</span>
    </>
  );
  return (
    <FormDialog
      small
      trigger={trigger}
      title={`What is ${feature.name} about?`}
      description="The change is recorded, and a launch that uses the feature must be approved again before it starts. A running one stops if the feature becomes personal, a proxy or protected."
      action={saveFeatureClass}
      hidden={{ key: productKey, name: feature.name }}
      submit="Save"
    >
      <Choices name="class" label="Class" options={CLASS_CHOICES} defaultValue={feature.class} />
      <TextArea
        name="justification"
        label="Justification"
        maxLength={2_000}
        defaultValue={feature.justification}
        hint="For a proxy: why pricing on it is fair. Approvers read this."
      />
    </FormDialog>
  );
}
