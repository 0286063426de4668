import { Code, Section } from "@/app/_components";
import type { FeatureEncoder } from "@/lib/engine/encoder";
import { formatDuration, formatMoney, formatNumber } from "@/lib/format";
import { featuresRead } from "@/lib/server/integration/example-request";
import type { Integration } from "@/lib/server/integration/queries";

const LEVELS_SHOWN = 6;
const TYPE_NAMES = { number: "A number", boolean: "True or false", category: "Text" };

function asInLog(fitted: FeatureEncoder | undefined): string {
  if (fitted?.type === "number") return `, usually ${formatNumber(fitted.low)} to ${formatNumber(fitted.high)}`;
  if (fitted?.type !== "category" || fitted.levels.length === 0) return "";
  return `, such as ${fitted.levels.slice(0, LEVELS_SHOWN).join(", ")}`;
}

export function WhatToSend({ pricing, windowMs }: Integration) {
  const { baseline, currency, encoder } = pricing;
  const features = featuresRead(pricing).map(({ name, type }) => {
    const fitted = encoder?.features.find((feature) => feature.name === name);
    return [`features.${name}`, `${TYPE_NAMES[type]}${asInLog(fitted)}.${fitted?.blanks ? " It may be null." : ""}`];
  });
  const fields = [
    ["customerId", `Stable for one person, who then keeps one price for ${formatDuration(windowMs)}.`],
    ...(baseline.kind === "column"
      ? [["baselineMinor", `Your own price, up to ${formatMoney(baseline.highestMinor, currency)}.`]]
      : []),
    ...features,
    ["jurisdiction", "Optional, such as DE or US-NY. It selects the notice."],
  ];
  return (
    <Section title="What to send" description={`Money is in minor units: 3000 is ${formatMoney(3000, currency)}.`}>
      <dl className="space-y-3">
        {fields.map(([name, meaning]) => (
          <div key={name}>
            <dt>
              <Code>{name}</Code>
            </dt>
            <dd className="mt-0.5 text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
