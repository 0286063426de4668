"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { ActionForm, Callout, FieldRow, SelectField, TextField, type FormAction } from "@/app/_components";
import { FITTED_GAMMA } from "@/lib/certify/options";
import { formatCount } from "@/lib/format";
import type { CertifiableLog } from "@/lib/server/certificates/certifiable-logs";
import { issue } from "./actions";

export function DeltaField() {
  const hint = "The promise may fail with this chance. Half goes to the certificate, and half to the safety gate.";
  return <TextField name="delta" label="Risk (δ)" type="number" defaultValue={0.05} hint={hint} />;
}

interface Props {
  logs: CertifiableLog[];
  initialLogId?: string;
  hasDeployment: boolean;
}

export function IssueForm({ logs, initialLogId, hasDeployment }: Props) {
  const router = useRouter();
  const [logId, setLogId] = useState(initialLogId);
  const [reweight, setReweight] = useState("no");
  const log = logs.find(({ id }) => id === logId) ?? logs[0];
  const isFitted = log.randomization === "unknown";

  // A server action takes at most 1 MB, so a file goes to the API.
  const issueWithFile: FormAction = async (form) => {
    const options = ["delta", "gamma", "weightCap"].map((name) => [name, String(form.get(name) ?? "")]);
    const query = new URLSearchParams(options.filter(([, value]) => value !== ""));
    const headers = { "content-type": "application/octet-stream" };
    const request = { method: "POST", headers, body: form.get("recent") };
    const response = await fetch(`/api/v1/logs/${log.id}/reweighted-certificates?${query}`, request);
    const answer = await response.json();
    if (!response.ok) return { ok: false, status: response.status, error: answer.detail, field: answer.field };
    router.push(`/certificates/${answer.id}`);
    return { ok: true };
  };

  return (
    <ActionForm
      action={reweight === "file" && log.features.length > 0 ? issueWithFile : issue}
      submit="Issue certificate"
    >
      <SelectField
        name="logId"
        label="Log"
        value={log.id}
        onChange={(event) => setLogId(event.target.value)}
        options={logs.map(({ id, name, rows, policyVersion }) => ({
          value: id,
          label: `${name} (${formatCount(rows, "row")}, policy v${policyVersion})`,
        }))}
        hint={log.attempts > 0 && `These records have had ${formatCount(log.attempts, "attempt")} already.`}
      />
      {log.blocker && (
        <Callout tone="bad" title="This log will be refused">
          {log.blocker}
        </Callout>
      )}
      <FieldRow>
        <DeltaField />
        {(isFitted || log.randomization === "column") && (
          <TextField
            name="gamma"
            label="Doubt in the propensities (Γ)"
            type="number"
            placeholder={String(isFitted ? FITTED_GAMMA : 1)}
            hint="The bound still holds if the odds of the baseline price are wrong by this factor."
          />
        )}
        {log.randomization !== "none" && log.randomization !== "uniform" && (
          <TextField
            name="weightCap"
            label="Largest weight"
            type="number"
            placeholder="Automatic"
            hint="Where chances vary by row, larger weights are clipped. That keeps the bound valid."
          />
        )}
      </FieldRow>
      {log.features.length > 0 && (
        <SelectField
          name="reweight"
          label="Customers to certify for"
          value={reweight}
          onChange={(event) => setReweight(event.target.value)}
          options={[
            { value: "no", label: "Those in the log" },
            { value: "file", label: "Those in a file of recent customers" },
            ...(hasDeployment ? [{ value: "live", label: "Those in the deployment's latest quotes" }] : []),
          ]}
          hint="If the mix of customers has moved since the log, it can be reweighted to the new mix."
        />
      )}
      {log.features.length > 0 && reweight === "file" && (
        <TextField
          name="recent"
          label="Recent customers"
          type="file"
          required
          hint={`At least 200 rows with the columns ${log.features.join(", ")}. No prices or outcomes are needed, and the file is not kept.`}
        />
      )}
    </ActionForm>
  );
}
