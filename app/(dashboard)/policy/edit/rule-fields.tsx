"use client";

import { useState } from "react";
import { Button, FieldRow, TextArea, TextField } from "@/app/_components";
import type { CustomRule } from "@/lib/policy/custom-rules";

const BLANK = { name: "", expression: "", remedy: "" };

export function RuleFields({ initial }: { initial: CustomRule[] }) {
  const [rules, setRules] = useState(initial.map((rule, key) => ({ ...rule, key })));
  return (
    <>
      {rules.map((rule, index) => (
        <fieldset key={rule.key} className="min-w-0 space-y-3 rounded-lg border p-4">
          <legend className="px-1 font-medium">Rule {index + 1}</legend>
          <FieldRow>
            <TextField
              name={`rules.${index}.name`}
              label="Name"
              defaultValue={rule.name}
              placeholder="Starts in shadow"
              required
            />
            <TextField
              name={`rules.${index}.remedy`}
              label="Remedy"
              defaultValue={rule.remedy}
              placeholder="Make the first ramp step 0."
              required
            />
          </FieldRow>
          <TextArea
            name={`rules.${index}.expression`}
            label="Condition"
            mono
            rows={2}
            defaultValue={rule.expression}
            placeholder="ramp[0] == 0.0"
            required
          />
          <Button small onClick={() => setRules(rules.filter((other) => other !== rule))}>
            Remove this rule
          </Button>
        </fieldset>
      ))}
      <Button onClick={() => setRules([...rules, { ...BLANK, key: (rules.at(-1)?.key ?? 0) + 1 }])}>Add a rule</Button>
    </>
  );
}
