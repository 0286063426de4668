import { Choices, Section, TextArea } from "@/app/_components";
import { baselineFeatures } from "@/lib/engine/baseline";
import type { ClassedFeature } from "@/lib/engine/features";
import type { Choices as LaunchChoices } from "@/lib/policy/choices";
import { usableFeatures, type Grounds } from "@/lib/policy/draft-terms";

const CLASS_HINTS: Record<ClassedFeature["class"], string> = {
  product: "About the product.",
  market: "About the market.",
  personal: "Personal. Quotes will say that they are personalised.",
  proxy: "May stand in for a protected trait, so it needs a written reason.",
  protected: "Protected. A launch that uses it is blocked.",
};

export function FeatureFields({ grounds, choices }: { grounds: Grounds; choices: LaunchChoices }) {
  const features = usableFeatures(grounds);
  if (features.length === 0) return null;
  const needed = baselineFeatures(grounds.certified.baseline);
  return (
    <Section
      title="Features"
      description="What the learner may know about an offer. With none, it looks for the best single price."
    >
      <Choices
        name="featureNames"
        label="These may affect the price"
        multiple
        defaultValue={choices.featureNames}
        options={features.map(({ name, class: kind }) => ({
          value: name,
          label: name,
          hint: CLASS_HINTS[kind] + (needed.includes(name) ? " The baseline reads it, so it is always included." : ""),
        }))}
      />
      {features
        .filter((feature) => feature.class === "proxy")
        .map(({ name, justification }, index) => (
          <div key={name}>
            <input type="hidden" name={`justifications.${index}.feature`} value={name} />
            <TextArea
              name={`justifications.${index}.reason`}
              label={`Why ${name} may affect the price`}
              rows={2}
              defaultValue={choices.justifications.find((given) => given.feature === name)?.reason || justification}
            />
          </div>
        ))}
    </Section>
  );
}
