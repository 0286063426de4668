import { canonicalJson } from "@/lib/ledger/canonical";
import { listCertificates } from "../certificates/queries";
import { now, nowDate } from "../clock";
import { db, sql } from "../db/client";
import { listDeployments } from "../deployments/queries";
import { listProducts } from "./queries";

const byProduct = <Row extends { productId: string }>(rows: Row[]) => new Map(rows.map((row) => [row.productId, row]));

/** Every product with how far it has got, in the same few queries however many there are. */
export async function listStandings() {
  const newest = await sql<{ id: string }>(
    `SELECT DISTINCT ON ("productId") id FROM "Certificate" ORDER BY "productId", "createdAt" DESC`,
  );
  const [products, certificates, deployments, launches, logs] = await Promise.all([
    listProducts(),
    listCertificates({ id: { in: newest.map(({ id }) => id) } }, newest.length).then(byProduct),
    listDeployments().then(byProduct),
    db()
      .launch.findMany({ where: { status: "open", expiresAt: { gt: nowDate() } }, select: { productId: true } })
      .then(byProduct),
    db()
      .log.findMany({ where: { status: "ready", blocker: null }, select: { productId: true } })
      .then(byProduct),
  ]);
  return products.map((product) => {
    const certificate = certificates.get(product.id);
    const stands =
      certificate &&
      certificate.expiresAtMs > now() &&
      canonicalJson(certificate.report.baseline) === canonicalJson(product.baseline);
    return {
      ...product,
      lowerBoundMinor: stands ? certificate.report.lowerBoundMinor : null,
      deployment: deployments.get(product.id),
      hasOpenLaunch: launches.has(product.id),
      hasLog: logs.has(product.id),
    };
  });
}
export type Standing = Awaited<ReturnType<typeof listStandings>>[number];
