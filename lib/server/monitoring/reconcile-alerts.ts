import { CHECKS, type CheckKind, type Finding } from "@/lib/monitor/checks";
import { SYSTEM } from "../accounts/actor";
import { nowDate } from "../clock";
import { db } from "../db/client";
import type { Alert } from "../db/generated/client";
import { governed } from "../streams/governance";

/** What an alert is about: one revision of a product, or, with nulls, the installation. */
export interface AlertScope {
  productId: string | null;
  productKey: string | null;
  revisionSeq: number | null;
}

export function describeAlert(alert: Pick<Alert, "id" | "kind">, productKey: string | null) {
  const { title, severity } = CHECKS[alert.kind as CheckKind];
  return { alertId: alert.id, kind: alert.kind, title, severity, productKey };
}

const dateOf = (atMs: number | null | undefined) => (typeof atMs === "number" ? new Date(atMs) : null);

function detailsOf({ message, fromMs, untilMs }: Finding) {
  return { message, fromAt: dateOf(fromMs), untilAt: dateOf(untilMs) };
}

/**
 * Raises an alert for each new finding, rewords those that are open, and resolves the rest. An alert that stopped a
 * deployment stays open while `isHalted`, because someone still has to resume it.
 */
export async function reconcileAlerts(
  scope: AlertScope,
  open: Alert[],
  findings: (Finding & { stopped?: boolean })[],
  isHalted = false,
): Promise<void> {
  const current = open.filter((alert) => alert.revisionSeq === scope.revisionSeq);
  for (const alert of open) {
    const finding = current.includes(alert) ? findings.find(({ kind }) => kind === alert.kind) : undefined;
    if (!finding) {
      if (!(isHalted && alert.stopped && current.includes(alert))) await resolveAlert(scope, alert);
    } else if (finding.message !== alert.message || finding.stopped) {
      await db().alert.update({ where: { id: alert.id }, data: { ...detailsOf(finding), stopped: finding.stopped } });
    }
  }
  for (const finding of findings) {
    if (!current.some(({ kind }) => kind === finding.kind)) await raiseAlert(scope, finding);
  }
}

function raiseAlert(scope: AlertScope, finding: Finding & { stopped?: boolean }): Promise<void> {
  const { productId, productKey, revisionSeq } = scope;
  const { kind, message, stopped = false } = finding;
  const openKey = `${productId}:${revisionSeq}:${kind}`;
  return governed(SYSTEM, async (transaction, record) => {
    if ((await transaction.alert.count({ where: { openKey } })) > 0) return;
    const alert = await transaction.alert.create({
      data: { kind, productId, revisionSeq, openKey, stopped, raisedAt: nowDate(), ...detailsOf(finding) },
    });
    await record("alert.raised", `alert:${alert.id}`, { ...describeAlert(alert, productKey), message, stopped });
  });
}

function resolveAlert(scope: AlertScope, alert: Alert): Promise<void> {
  return governed(SYSTEM, async (transaction, record) => {
    const { count } = await transaction.alert.updateMany({
      where: { id: alert.id, resolvedAt: null },
      data: { openKey: null, resolvedAt: nowDate() },
    });
    if (count > 0) await record("alert.resolved", `alert:${alert.id}`, describeAlert(alert, scope.productKey));
  });
}
