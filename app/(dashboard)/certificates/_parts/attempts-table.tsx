import type { ReactNode } from "react";
import { Badge, Table, TextLink, Time } from "@/app/_components";
import { formatMoney, formatNumber, formatPercent } from "@/lib/format";
import { actorNames } from "@/lib/server/accounts/queries";
import type { AttemptView } from "@/lib/server/certificates/attempts";
import { now } from "@/lib/server/clock";

export function AttemptBadge({ attempt: { status, result } }: { attempt: AttemptView }) {
  if (status === "pending") return <Badge tone="info">Computing</Badge>;
  if (!result) return <Badge tone="bad">Refused</Badge>;
  return result.expiresAtMs <= now() ? <Badge tone="warn">Expired</Badge> : <Badge tone="good">Issued</Badge>;
}

function describeOptions({ options, reweightTo, log }: AttemptView): string {
  const parts = [
    log && `policy v${log.policyVersion}`,
    `δ = ${formatNumber(options.delta, 4)}`,
    options.gamma && `Γ = ${options.gamma}`,
    options.weightCap && `weights up to ${formatNumber(options.weightCap)}`,
    reweightTo && `reweighted to ${reweightTo === "live" ? "live quotes" : "a file"}`,
  ];
  return parts.filter(Boolean).join(", ");
}

interface Props {
  attempts: AttemptView[];
  /** The attempt whose page this is. */
  currentId?: string;
  empty?: ReactNode;
}

export async function AttemptsTable({ attempts, currentId, empty }: Props) {
  const names = await actorNames(attempts.map((attempt) => attempt.requestedBy));
  return (
    <Table
      label="Certificate attempts"
      rows={attempts}
      rowKey={(attempt) => attempt.id}
      empty={empty}
      columns={[
        {
          header: "Requested",
          cell: ({ id, requestedAtMs, requestedBy }) => (
            <>
              {id === currentId ? (
                <Time at={requestedAtMs} />
              ) : (
                <TextLink href={`/certificates/${id}`}>
                  <Time at={requestedAtMs} />
                </TextLink>
              )}
              <div className="text-xs text-muted">
                {names[requestedBy]}
                {id === currentId && " · this one"}
              </div>
            </>
          ),
        },
        {
          header: "Log and options",
          className: "min-w-44",
          cell: (attempt) => (
            <>
              {attempt.log?.name ?? "Live quotes"}
              <div className="text-xs text-muted">{describeOptions(attempt)}</div>
            </>
          ),
        },
        {
          header: "Result",
          className: "max-w-xs",
          cell: (attempt) => (
            <>
              <AttemptBadge attempt={attempt} />
              {attempt.refusal && (
                <div className="mt-1 line-clamp-2 min-w-48 text-xs text-muted">{attempt.refusal}</div>
              )}
            </>
          ),
        },
        {
          header: "Earns at least (R̲0)",
          numeric: true,
          cell: ({ result }) => (result ? formatMoney(result.lowerBoundMinor, result.currency) : "—"),
        },
        {
          header: "Radius",
          numeric: true,
          cell: ({ result }) => (result ? formatPercent(result.radiusMinor / result.estimateMinor) : "—"),
        },
      ]}
    />
  );
}
