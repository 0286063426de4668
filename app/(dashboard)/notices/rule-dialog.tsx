import { Checkbox, FormDialog, TextArea, TextField } from "@/app/_components";
import type { NoticeRuleRecord } from "@/lib/server/restrictions/queries";
import { PeriodFields } from "../freezes/period";
import { saveRule } from "./actions";

export function RuleDialog({ rule }: { rule?: NoticeRuleRecord }) {
  return (
    <FormDialog
      small={Boolean(rule)}
      trigger={rule ? "Edit" : "Add a rule"}
      triggerVariant={rule ? "secondary" : "primary"}
      title={rule ? "Edit the rule" : "Add a rule"}
      description="It applies to every product from the next quote."
      action={saveRule}
      hidden={rule && { id: rule.id }}
      submit="Save the rule"
    >
      <TextField name="name" label="Name" defaultValue={rule?.name} required />
      <TextField
        name="jurisdictions"
        label="Places"
        defaultValue={rule?.jurisdictions.join(", ")}
        hint="ISO 3166 codes, such as DE or US-NY. A country covers its parts, and * covers every quote."
        required
      />
      <TextArea
        name="notice"
        label="Notice"
        rows={2}
        maxLength={500}
        defaultValue={rule?.notice}
        hint="Returned with each personalised price."
      />
      <Checkbox
        name="forceBaseline"
        label="Give everyone there the baseline price"
        defaultChecked={rule?.forceBaseline}
      />
      <PeriodFields period={rule} />
      <Checkbox name="confirmed" label="Counsel has confirmed this rule" defaultChecked={rule?.confirmed} />
    </FormDialog>
  );
}
