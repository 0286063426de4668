import { ActionForm, Actions, Badge, ButtonLink, TextLink } from "@/app/_components";
import { formatTime } from "@/lib/format";
import type { CheckKind } from "@/lib/monitor/checks";
import { can, type Actor } from "@/lib/server/accounts/actor";
import type { AlertView } from "@/lib/server/monitoring/list-alerts";
import { acknowledge } from "./actions";
import { ExcludeDialog } from "./exclude-dialog";

const toCertificates = (key: string) => ({
  label: "Certify again",
  href: `/products/${key}/certificates/new?source=live`,
});
const toIntegration = (key: string) => ({ label: "Check the integration", href: `/products/${key}/integrate` });
const toProduct = (key: string) => ({ label: "Open the product", href: `/products/${key}` });
const toProof = () => ({ label: "Open the proofs", href: "/audit/proof" });

const NEXT_STEPS: Partial<Record<CheckKind, (productKey: string) => { label: string; href: string }>> = {
  silence: toIntegration,
  "late-purchases": toIntegration,
  "short-window": toIntegration,
  "sample-ratio": toIntegration,
  "context-drift": toIntegration,
  "stale-certificate": toCertificates,
  "expired-certificate": toCertificates,
  "expiring-certificate": toCertificates,
  "baseline-changed": toProduct,
  "feature-reclassified": toProduct,
  "low-budget": (key) => ({ label: "Forced quotes", href: `/audit/forced?product=${key}` }),
  "failed-verification": toProof,
  "stalled-signer": toProof,
};

interface AlertListProps {
  alerts: AlertView[];
  actor: Actor;
  timeZone: string;
  /** On the product's own page, it need not be named. */
  hideProduct?: boolean;
}

/** Goes in a flush section. */
export function AlertList({ alerts, ...rest }: AlertListProps) {
  return (
    <ul aria-label="Alerts" className="divide-y">
      {alerts.map((alert) => (
        <AlertItem key={alert.id} alert={alert} {...rest} />
      ))}
    </ul>
  );
}

function AlertItem({ alert, actor, timeZone, hideProduct }: Omit<AlertListProps, "alerts"> & { alert: AlertView }) {
  const { product, fromMs, untilMs, acknowledgedAtMs, resolvedAtMs } = alert;
  const isOpen = resolvedAtMs === null;
  const isCritical = alert.severity === "critical";
  const time = (atMs: number) => formatTime(atMs, timeZone);
  const next = NEXT_STEPS[alert.kind]?.(product?.key ?? "");
  const history = [
    fromMs !== null && (untilMs === null ? `Since ${time(fromMs)}` : `From ${time(fromMs)} to ${time(untilMs)}`),
    `Raised ${time(alert.raisedAtMs)}`,
    acknowledgedAtMs !== null && `Acknowledged by ${alert.acknowledgedBy}, ${time(acknowledgedAtMs)}`,
    !isOpen && `Resolved ${time(resolvedAtMs)}`,
  ];
  return (
    <li className="flex flex-wrap items-start gap-x-6 gap-y-3 p-4 sm:px-5">
      <div className="min-w-0 flex-1 basis-96 space-y-1.5">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <Badge tone={!isOpen ? "neutral" : isCritical ? "bad" : "warn"}>{isCritical ? "Critical" : "Warning"}</Badge>
          <p className="font-semibold">{alert.title}</p>
          {product && !hideProduct && <TextLink href={`/deployments/${product.key}`}>{product.name}</TextLink>}
        </div>
        <p className="max-w-3xl">
          {alert.message}{" "}
          {alert.stopped && <strong className="font-semibold">Prices fell back to the baseline.</strong>}
        </p>
        {isOpen && <p className="max-w-3xl text-muted">{alert.advice}</p>}
        <p className="text-xs text-muted">{history.filter(Boolean).join(" · ")}</p>
      </div>
      <Actions>
        {isOpen && next && (
          <ButtonLink small href={next.href}>
            {next.label}
          </ButtonLink>
        )}
        {product && alert.kind === "silence" && fromMs !== null && can(actor, "deployments.maintain") && (
          <ExcludeDialog productKey={product.key} timeZone={timeZone} outage={{ fromMs, untilMs }} />
        )}
        {isOpen && acknowledgedAtMs === null && can(actor, "deployments.stop") && (
          <ActionForm
            small
            variant="secondary"
            submit="Acknowledge"
            action={acknowledge}
            hidden={{ alertId: alert.id }}
          />
        )}
      </Actions>
    </li>
  );
}
