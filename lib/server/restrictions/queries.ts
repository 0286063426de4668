import type { Freeze, NoticeRule, Restrictions } from "@/lib/engine/restrictions";
import { nowDate } from "../clock";
import { db, type Transaction } from "../db/client";
import type { Freeze as FreezeRow, NoticeRule as NoticeRuleRow } from "../db/generated/client";

const period = (row: { from: Date; until: Date | null }) => ({
  fromMs: row.from.getTime(),
  untilMs: row.until?.getTime() ?? null,
});
const notEnded = () => ({ OR: [{ until: null }, { until: { gt: nowDate() } }] });

export function engineFreeze(row: FreezeRow): Freeze {
  return { id: row.id, kind: row.kind as Freeze["kind"], priceMinor: row.priceMinor, ...period(row) };
}

function engineRule(row: NoticeRuleRow): NoticeRule {
  return {
    id: row.id,
    jurisdictions: row.jurisdictions,
    notice: row.notice,
    forceBaseline: row.forceBaseline,
    ...period(row),
  };
}

/** Those in force or still to come. */
export function freezesAhead(client: Transaction, productIds: string[]): Promise<FreezeRow[]> {
  const where = { productId: { in: productIds }, liftedAt: null, ...notEnded() };
  return client.freeze.findMany({ where, orderBy: { id: "asc" } });
}

/** Of two rules for one place, the one that began later gives the notice. */
export async function restrictionsFor(client: Transaction, productId: string): Promise<Restrictions> {
  const rules = await client.noticeRule.findMany({ where: notEnded(), orderBy: [{ from: "desc" }, { id: "desc" }] });
  return { rules: rules.map(engineRule), freezes: (await freezesAhead(client, [productId])).map(engineFreeze) };
}

/** Every freeze that has not ended, and the latest that have. */
export async function listFreezes() {
  const ahead = { liftedAt: null, ...notEnded() };
  const ended = { OR: [{ liftedAt: { not: null } }, { until: { lte: nowDate() } }] };
  const rows = [
    ...(await db().freeze.findMany({ where: ahead, orderBy: { from: "asc" } })),
    ...(await db().freeze.findMany({ where: ended, orderBy: { id: "desc" }, take: 100 })),
  ];
  const products = await db().product.findMany({
    where: { id: { in: rows.map((row) => row.productId) } },
    select: { id: true, key: true, name: true, currency: true },
  });
  return rows.flatMap((row) =>
    products.filter(({ id }) => id === row.productId).map((product) => ({ ...row, product })),
  );
}

export function listNoticeRules(): Promise<NoticeRuleRow[]> {
  return db().noticeRule.findMany({ orderBy: [{ name: "asc" }, { from: "asc" }] });
}
export type NoticeRuleRecord = NoticeRuleRow;

export function countOptOuts(): Promise<number> {
  return db().optOut.count();
}

export async function isOptedOut(customerId: string): Promise<boolean> {
  return (await db().optOut.count({ where: { customerId } })) > 0;
}
