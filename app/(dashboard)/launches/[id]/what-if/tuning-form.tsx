"use client";

import { useState } from "react";
import { ActionForm, ButtonLink, FieldRow, Section, TextField } from "@/app/_components";
import { WhatIfPanel } from "@/app/_what-if/what-if-panel";
import { toMajor, toMinor } from "@/lib/engine/money";
import type { GateFacts } from "@/lib/policy/gates/gate";
import { suggestAllowance } from "@/lib/policy/suggest-allowance";
import { percent } from "@/lib/policy/wording";
import { toPercentage, toShare } from "../../_parts/form-units";
import { tune } from "../actions";

interface Props {
  hidden: { launchId: string; revisionHash: string };
  facts: GateFacts;
  logId: string;
}

export function TuningForm({ hidden, facts, logId }: Props) {
  const { terms, evidence, policy } = facts;
  const { currency } = terms;
  const major = (minor: number) => String(toMajor(minor, currency));
  const [betaText, setBetaText] = useState(String(toPercentage(terms.beta)));
  const [stepText, setStepText] = useState(major(terms.ladder.stepMinor));
  // Until someone types an allowance, it follows β.
  const [typedAllowance, setTypedAllowance] = useState<string | null>(null);

  const beta = toShare(Number(betaText));
  const suggested = beta > 0 && beta < 1 ? suggestAllowance(facts, { ...terms, beta }) : null;
  const carried = suggested?.kind === "carried";
  const followingMinor =
    suggested && (carried || beta !== terms.beta) ? suggested.allowanceMinor : terms.allowanceMinor;
  const allowanceText = carried ? major(followingMinor) : (typedAllowance ?? major(followingMinor));
  const ladder = { ...terms.ladder, stepMinor: toMinor(Number(stepText), currency) };
  const number = { type: "number", min: 0, required: true };
  return (
    <>
      <Section>
        <ActionForm
          action={tune}
          hidden={hidden}
          submit="Save as a new revision"
          secondary={<ButtonLink href={`/launches/${hidden.launchId}`}>Cancel</ButtonLink>}
        >
          <FieldRow>
            <TextField
              {...number}
              name="beta"
              label="Slack β"
              unit="%"
              value={betaText}
              onChange={(event) => setBetaText(event.target.value)}
              hint={`How far the floor is below the certified baseline. Less is safer, but needs a larger allowance. Policy allows ${percent(policy.maxBeta)}.`}
            />
            <TextField
              {...number}
              name="stepMinor"
              label="Step ε"
              unit={currency}
              value={stepText}
              onChange={(event) => setStepText(event.target.value)}
              hint="The gap between one price and the next. Finer steps can earn more, but each has less data behind it."
            />
            <TextField
              {...number}
              name="allowanceMinor"
              label="Allowance"
              unit={currency}
              value={allowanceText}
              readOnly={carried}
              onChange={(event) => setTypedAllowance(event.target.value)}
              hint={
                carried
                  ? "At this β the earlier budget carries on, so its allowance is fixed."
                  : "Money at risk, once. With too little, most quotes are forced to the baseline."
              }
            />
          </FieldRow>
          <TextField name="note" label="Why (optional)" maxLength={2_000} />
        </ActionForm>
      </Section>
      <WhatIfPanel
        logId={logId}
        currency={currency}
        offersPerDay={evidence.offersPerDay}
        estimateMinor={evidence.estimateMinor}
        forcedShareLimit={policy.maxForcedShare}
        terms={{ ...terms, beta, ladder, allowanceMinor: toMinor(Number(allowanceText), currency) }}
        onSuggest={(patch) => {
          if (patch.beta !== undefined) setBetaText(String(toPercentage(patch.beta)));
          if (patch.stepMinor !== undefined) setStepText(major(patch.stepMinor));
          if (patch.allowanceMinor !== undefined) setTypedAllowance(major(patch.allowanceMinor));
        }}
      />
    </>
  );
}
