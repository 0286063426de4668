import { FieldRow, FormDialog, SelectField, TextField } from "@/app/_components";
import { EXAMPLE_MARKETS } from "@/lib/simulate/example-markets";
import { STUDIES, STUDY_LEARNERS, type StudySettings } from "@/lib/simulate/studies/settings";
import { runStudy } from "./actions";

const LEARNERS = Object.entries(STUDY_LEARNERS).map(([value, { label }]) => ({ value, label }));

export function StudyDialog({ settings, trigger }: { settings: StudySettings; trigger: string }) {
  const { kind } = settings;
  const { title, question } = STUDIES[kind];
  // Only the classic learner has the two halves that an ablation takes apart.
  const learners = kind === "ablations" ? LEARNERS.filter(({ value }) => value !== "pooled") : LEARNERS;
  return (
    <FormDialog
      trigger={trigger}
      title={title}
      description={question}
      action={runStudy}
      hidden={{ kind }}
      submit="Run study"
    >
      <FieldRow>
        <SelectField
          name="market"
          label="Market"
          options={EXAMPLE_MARKETS.map(({ name }) => name)}
          defaultValue={settings.market}
        />
        <SelectField name="learner" label="Learner" options={learners} defaultValue={settings.learner} />
      </FieldRow>
      <FieldRow>
        <TextField name="logRows" label="Rows in the log" type="number" defaultValue={settings.logRows} />
        {kind !== "horizon" && (
          <TextField name="rounds" label="Live quotes" type="number" defaultValue={settings.rounds} />
        )}
      </FieldRow>
      <FieldRow>
        <TextField name="delay" label="Outcome delay" unit="quotes" type="number" defaultValue={settings.delay} />
        {kind !== "bins" && (
          <TextField name="seeds" label="Runs to average" type="number" defaultValue={settings.seeds} />
        )}
      </FieldRow>
    </FormDialog>
  );
}
