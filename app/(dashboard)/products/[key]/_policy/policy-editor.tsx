"use client";

import { useState } from "react";
import {
  ActionForm,
  Callout,
  Checkbox,
  Columns as SideBySide,
  Section,
  TextField,
  type FormAction,
} from "@/app/_components";
import { describeBaseline } from "@/lib/logs/describe-policy";
import { policyBaseline, type LoggingPolicy } from "@/lib/logs/logging-policy";
import { declaredBaseline } from "@/lib/logs/policy-baseline";
import { policyColumns } from "@/lib/logs/policy-columns";
import { parsePolicyFile } from "@/lib/logs/policy-file";
import { isRefusal } from "@/lib/refusal";
import type { ProductView } from "@/lib/server/products/queries";
import { BaselineFields } from "./baseline-fields";
import { ColumnFields, NotationFields } from "./column-fields";
import { FeatureFields } from "./feature-fields";
import type { Columns } from "./inputs";
import { RandomizationFields, type Starters } from "./randomization-fields";

interface Props {
  product: ProductView;
  /** A changed baseline then needs confirming. */
  wasCertified: boolean;
  initial: LoggingPolicy;
  columns: Columns;
  starters?: Starters;
  showsNotation?: boolean;
  action: FormAction;
  hidden?: Record<string, string>;
  submit: string;
}

/** A logging policy as a form. With a file's columns, it is the import wizard. */
export function PolicyEditor({
  product,
  wasCertified,
  initial,
  columns,
  starters,
  showsNotation = false,
  action,
  hidden,
  submit,
}: Props) {
  const [policy, setPolicy] = useState(initial);
  const [loaded, setLoaded] = useState({ times: 0, error: "" });
  function edit(changes: Partial<LoggingPolicy>) {
    const next = { ...policy, ...changes };
    // A file's column that is given another part stops being a feature.
    const taken = columns && !changes.features ? Object.values(policyColumns(next)) : [];
    setPolicy({ ...next, features: next.features.filter(({ name }) => !taken.includes(name)) });
  }
  const edits = { policy, edit, columns };
  const { currency } = product;
  const comparable = (baseline: typeof product.baseline) => JSON.stringify(declaredBaseline(baseline, currency));
  const changesBaseline = comparable(policyBaseline(policy)) !== comparable(product.baseline);

  async function load(file?: File) {
    if (!file) return;
    try {
      const read = parsePolicyFile(new Uint8Array(await file.arrayBuffer()));
      setPolicy({ ...read, file: initial.file || read.file ? { ...initial.file, ...read.file } : undefined });
      setLoaded({ times: loaded.times + 1, error: "" });
    } catch (error) {
      setLoaded({ ...loaded, error: isRefusal(error) ? error.message : "The file could not be read" });
    }
  }

  return (
    <div className="space-y-6">
      <details>
        <summary className="link w-fit cursor-pointer">Fill this in from a policy file</summary>
        <div className="mt-3 max-w-xl space-y-3">
          <TextField
            name="policyFile"
            label="Logging policy file"
            type="file"
            accept=".json,application/json"
            onChange={({ target }) => load(target.files?.[0])}
          />
          <div role="alert">{loaded.error && <Callout tone="bad">{loaded.error}</Callout>}</div>
        </div>
      </details>
      <ActionForm
        key={loaded.times}
        action={action}
        hidden={{ ...hidden, productKey: product.key, draft: JSON.stringify(policy) }}
        submit={submit}
        className="!space-y-6"
      >
        <Section title="1. Which column is which?">
          <ColumnFields {...edits} />
          <NotationFields {...edits} isOpen={showsNotation} />
        </Section>
        <Section
          title="2. What was known before the price was set?"
          description="These features are what a learned price may depend on, and checkout will have to send them. Class each as about the product, the market or the person."
          flush
        >
          <FeatureFields {...edits} known={product.features} />
        </Section>
        <SideBySide>
          <Section
            title="3. What is the usual price?"
            description="This is the baseline: what a customer pays outside any test. The certificate says what it earns."
          >
            <BaselineFields
              value={policy.baseline}
              onChange={(baseline) => edit({ baseline })}
              currency={currency}
              features={policy.features}
              columns={columns}
            />
            {changesBaseline && !wasCertified && (
              <p className="text-xs text-muted">
                This replaces the product's baseline ({describeBaseline(product.baseline, currency)}).
              </p>
            )}
            {changesBaseline && wasCertified && (
              <Checkbox
                name="changeBaseline"
                required
                label="Make this the product's baseline"
                hint={`It is now: ${describeBaseline(product.baseline, currency)}. Changing it voids the product's certificates and stops a running deployment.`}
              />
            )}
          </Section>
          <Section
            title="4. How were other prices chosen?"
            description="The certificate relies on this, and is refused if the log contradicts it."
          >
            <RandomizationFields
              policy={policy}
              onChange={(randomization) => edit({ randomization })}
              columns={columns}
              starters={starters}
            />
          </Section>
        </SideBySide>
      </ActionForm>
    </div>
  );
}
