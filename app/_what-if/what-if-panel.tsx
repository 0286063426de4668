"use client";

import { Badge, Button, Callout, Section } from "@/app/_components";
import { formatDuration, formatNumber } from "@/lib/format";
import { tuningChecklist, type Suggestion } from "@/lib/simulate/tuning-checklist";
import { whatIfTermsSchema, type WhatIfTerms } from "@/lib/simulate/what-if-terms";
import { Checklist } from "./checklist";
import { FloorPreview } from "./floor-preview";
import { Simulation } from "./simulation";
import { usePreview } from "./use-preview";

export interface WhatIfPanelProps {
  logId: string;
  currency: string;
  offersPerDay: number;
  /** The certificate's estimate of what the baseline earns an offer. */
  estimateMinor: number;
  /** As they stand in the form, which may be half typed. */
  terms: WhatIfTerms;
  /** The policy's limit on the share of quotes forced. */
  forcedShareLimit?: number;
  onSuggest?: (suggestion: Suggestion) => void;
}

const PROBLEMS: Record<string, string> = {
  beta: "β must be above 0% and below 100%",
  allowanceMinor: "The allowance must be an amount of money, zero or more",
  stepMinor: "The step must be an amount of money above zero",
};

export function WhatIfPanel(props: WhatIfPanelProps) {
  const { logId, currency, offersPerDay, estimateMinor, forcedShareLimit, onSuggest } = props;
  const { data: terms, error: invalid } = whatIfTermsSchema.safeParse(props.terms);
  const request = terms ? JSON.stringify({ logId, terms, offersPerDay, forcedShareLimit }) : null;
  const { preview, error, stale, retry } = usePreview(request);
  if (!terms) {
    const [{ path, message }] = invalid.issues;
    return <Callout title="Nothing to show for these values">{PROBLEMS[String(path.at(-1))] ?? message}.</Callout>;
  }
  const status = (
    <span role="status">{stale ? <Badge tone="info">Simulating…</Badge> : <Badge>Rests on the model</Badge>}</span>
  );
  return (
    <>
      <FloorPreview {...props} terms={terms} />
      <Section
        title="The first 30 days, simulated"
        description={
          `On the demand fitted to the certificate’s log, at full ramp, with ${formatNumber(offersPerDay)} offers a day and outcomes ` +
          `known after ${formatDuration(terms.windowMs)}. These figures are only as right as that model. The floor does not depend on it.`
        }
        actions={status}
      >
        {error && !stale ? (
          <Callout tone="bad" title="The simulation did not run" action={<Button onClick={retry}>Try again</Button>}>
            {error}
          </Callout>
        ) : preview ? (
          <Simulation {...preview} currency={currency} onSuggest={stale ? undefined : onSuggest} />
        ) : (
          <div className="h-72 animate-pulse rounded-lg bg-subtle" />
        )}
      </Section>
      {preview && (
        <Section
          title="Tuning checklist"
          description="Advice, in the order to take it. Only the policy’s gates can block a launch."
          flush
        >
          <Checklist
            items={tuningChecklist({ ...preview, terms, currency, estimateMinor })}
            onSuggest={stale ? undefined : onSuggest}
          />
        </Section>
      )}
    </>
  );
}
