import { ActionForm, ButtonLink, FieldRow, Section, SelectField, TextArea, TextField } from "@/app/_components";
import type { ActionFormProps } from "@/app/_components/action-form";
import { DAY_MS } from "@/lib/durations";
import { toMajor } from "@/lib/engine/money";
import { formatMoney } from "@/lib/format";
import type { Choices } from "@/lib/policy/choices";
import { learnerName } from "@/lib/policy/describe-terms";
import type { Grounds } from "@/lib/policy/draft-terms";
import { triedRange } from "@/lib/policy/price-support";
import { percent } from "@/lib/policy/wording";
import { toPercentage } from "../_parts/form-units";
import { FeatureFields } from "./feature-fields";
import { LEARNERS } from "./read-choices";

interface Props extends Pick<ActionFormProps, "action" | "hidden" | "submit"> {
  grounds: Grounds;
  choices: Choices;
  cancelHref: string;
}

export function LaunchForm({ grounds, choices, cancelHref, hidden, ...form }: Props) {
  const { product, policy, certified } = grounds;
  const { currency } = product;
  const { learner } = choices;
  const tried = triedRange(grounds.evidence.tried);
  const number = { type: "number", min: 0, required: true };
  const price = (name: "lowestMinor" | "highestMinor" | "stepMinor") => ({
    ...number,
    name,
    unit: currency,
    defaultValue: toMajor(choices[name], currency),
  });
  const share = (name: "beta" | "holdoutShare" | "randomShare" | "randomShareCap") => ({
    ...number,
    name,
    unit: "%",
    defaultValue: toPercentage(choices[name]),
  });
  return (
    <ActionForm
      key={`${certified.certificate.id} ${learner.kind}`}
      {...form}
      hidden={{ ...hidden, certificateId: certified.certificate.id }}
      secondary={<ButtonLink href={cancelHref}>Cancel</ButtonLink>}
    >
      <Section
        title="Prices"
        description={
          tried
            ? `The log tried random prices from ${formatMoney(tried.lowMinor, currency)} to ${formatMoney(tried.highMinor, currency)}.`
            : "The log has no random prices, so there is nothing to learn from yet. A collection launch shows the baseline, apart from a small share of random prices."
        }
      >
        <FieldRow>
          <TextField {...price("lowestMinor")} label="Lowest price" hint="Every price is this plus whole steps." />
          <TextField {...price("highestMinor")} label="Highest price" />
          <TextField {...price("stepMinor")} label="Step ε" hint="The gap between one price and the next." />
        </FieldRow>
        <SelectField
          name="learner"
          label="Learner"
          className="max-w-md"
          defaultValue={learner.kind === "classic" ? learner.preset : learner.kind}
          options={Object.entries(LEARNERS).map(([value, option]) => ({ value, label: learnerName(option) }))}
          hint="Pooled learns from every offer. Classic is the published algorithm, which learns more slowly."
        />
      </Section>
      <FeatureFields grounds={grounds} choices={choices} />
      <Section title="Risk" description="A reviewer sees these in money, and can change them.">
        <FieldRow>
          <TextField
            {...share("beta")}
            label="Slack β"
            hint={`How far the floor is below the certified baseline. Policy allows ${percent(policy.maxBeta)}.`}
          />
          <TextField
            name="allowanceMinor"
            label="Allowance"
            type="number"
            min={0}
            unit={currency}
            placeholder="Automatic"
            hint={`Money at risk, once. Left blank, it is ${formatMoney(choices.allowanceMinor, currency)} or whatever suits a new β or certificate.`}
          />
          <TextField
            name="ramp"
            label="Ramp"
            unit="%"
            required
            defaultValue={choices.ramp.map(toPercentage).join(", ")}
            hint="The share of customers at each step. 0 is shadow, which changes no price."
          />
        </FieldRow>
      </Section>
      <Section title="Measurement">
        <FieldRow>
          <TextField
            {...share("holdoutShare")}
            label="Holdout"
            hint="Customers kept on the baseline, to measure lift."
          />
          <TextField
            {...number}
            name="liftPeriodMs"
            label="Lift period"
            unit="days"
            defaultValue={choices.liftPeriodMs / DAY_MS}
            hint="How long each customer's revenue is counted."
          />
          <TextField
            {...share("randomShare")}
            label="Standing random prices"
            hint="Drawn all the time, to keep evidence fresh."
          />
          <TextField
            {...share("randomShareCap")}
            label="Cap on random prices"
            hint={`Policy allows ${percent(policy.maxRandomShare)}.`}
          />
        </FieldRow>
      </Section>
      <Section>
        <TextArea
          name="note"
          label="Note for the reviewers (optional)"
          maxLength={2_000}
          hint="Sending fits the warm start and simulates 30 days, which takes a few seconds."
        />
      </Section>
    </ActionForm>
  );
}
