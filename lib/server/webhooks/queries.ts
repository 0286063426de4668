import { db } from "../db/client";
import { readPage } from "../paging";

const PAGE = 25;

/** Each with its latest attempt. The full address is never read back. */
export function listWebhooks() {
  return db().webhook.findMany({
    omit: { sealedUrl: true },
    include: {
      deliveries: { where: { attempts: { gt: 0 } }, orderBy: { id: "desc" }, take: 1, select: { status: true } },
    },
    orderBy: { id: "asc" },
  });
}

/** Newest first. */
export async function listDeliveries(after?: string) {
  const { rows, next } = await readPage(PAGE, (take) =>
    db().webhookDelivery.findMany({
      where: { id: { lt: after } },
      include: { webhook: { select: { name: true } } },
      orderBy: { id: "desc" },
      take,
    }),
  );
  return { deliveries: rows, next };
}
