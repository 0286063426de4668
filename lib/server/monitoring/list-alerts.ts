import { z } from "zod";
import { CHECK_KINDS, CHECKS, type CheckKind } from "@/lib/monitor/checks";
import { parseInput } from "@/lib/parse-input";
import { actorNames } from "../accounts/queries";
import { db } from "../db/client";
import { readPage } from "../paging";

const PAGE = 50;

export const alertViewSchema = z
  .object({
    id: z.string(),
    kind: z.enum(CHECK_KINDS),
    severity: z.enum(["critical", "warning"]),
    title: z.string(),
    message: z.string().describe("What happened"),
    advice: z.string().describe("What to do"),
    product: z.object({ key: z.string(), name: z.string() }).nullable().describe("Null for the installation"),
    stopped: z.boolean().describe("Whether it sent the deployment to the baseline"),
    fromMs: z.int().nullable().describe("The start of the outage, where there was one"),
    untilMs: z.int().nullable(),
    raisedAtMs: z.int(),
    acknowledgedAtMs: z.int().nullable(),
    acknowledgedBy: z.string().nullable(),
    resolvedAtMs: z.int().nullable(),
  })
  .meta({ id: "Alert" });
export type AlertView = z.infer<typeof alertViewSchema>;

export const alertFilterSchema = z.object({
  status: z.enum(["open", "resolved"]).default("open"),
  product: z.string().optional().describe("A product's key"),
  after: z.uuid().optional().describe("The `next` of the page before"),
});

/** Newest first. */
export async function listAlerts(filter: Record<string, string | undefined> = {}) {
  const { status, product, after } = parseInput(alertFilterSchema, filter);
  const only = product === undefined ? undefined : await db().product.findUnique({ where: { key: product } });
  if (only === null) return { alerts: [], next: null };
  const { rows, next } = await readPage(PAGE, (take) =>
    db().alert.findMany({
      where: { productId: only?.id, openKey: status === "open" ? { not: null } : null, id: { lt: after } },
      orderBy: { id: "desc" },
      take,
    }),
  );
  if (rows.length === 0) return { alerts: [], next };
  const [products, names] = await Promise.all([
    db().product.findMany({
      where: { id: { in: rows.flatMap((row) => row.productId ?? []) } },
      select: { id: true, key: true, name: true },
    }),
    actorNames(rows.map((row) => row.acknowledgedBy)),
  ]);
  const alerts = rows.map((row): AlertView => {
    const kind = row.kind as CheckKind;
    const { title, severity, advice } = CHECKS[kind];
    const about = products.find(({ id }) => id === row.productId);
    return {
      id: row.id,
      kind,
      severity,
      title,
      message: row.message,
      advice,
      product: about ? { key: about.key, name: about.name } : null,
      stopped: row.stopped,
      fromMs: row.fromAt?.getTime() ?? null,
      untilMs: row.untilAt?.getTime() ?? null,
      raisedAtMs: row.raisedAt.getTime(),
      acknowledgedAtMs: row.acknowledgedAt?.getTime() ?? null,
      acknowledgedBy: row.acknowledgedBy && names[row.acknowledgedBy],
      resolvedAtMs: row.resolvedAt?.getTime() ?? null,
    };
  });
  return { alerts, next };
}

/** Alerts that stopped a deployment first, then by severity. */
export function byUrgency(left: AlertView, right: AlertView): number {
  return Number(right.stopped) - Number(left.stopped) || left.severity.localeCompare(right.severity);
}
