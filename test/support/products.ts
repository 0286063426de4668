import { randomUUID } from "node:crypto";
import { sampleOffers, SAMPLE_POLICY } from "@/lib/logs/sample-log";
import { emptyTable } from "@/lib/logs/log-table";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { storeLog } from "@/lib/server/logs/store-log";
import { createProduct } from "@/lib/server/products/create-product";

/**
 * A product with the sample log: USD, baseline 30.00, arms 24 to 36, features region (north, south, west), basket
 * (10 to 90) and member, and customers "customer-1" onwards. A little over half buy at the baseline price.
 */
export async function productWithLog({ actor = SYSTEM, rows = 2_000, seed = "sample", ...fields } = {}) {
  const key = `product-${randomUUID().slice(0, 8)}`;
  const product = await createProduct(actor, { key, name: "Test product", policy: SAMPLE_POLICY, ...fields });
  const offers = sampleOffers(rows, seed);
  const table = emptyTable({ offers: ["first"], features: SAMPLE_POLICY.features, extraStrata: [] }, rows);
  const [region, basket, member] = table.features;
  region.levels = ["north", "south", "west"];
  offers.forEach((offer, row) => {
    table.priceMinor[row] = offer.price * 100;
    table.baselineMinor[row] = 3_000;
    table.bought[row] = Number(offer.bought);
    table.first[row] = 1;
    region.codes[row] = region.levels.indexOf(offer.region);
    basket.values[row] = offer.basket;
    member.values[row] = Number(offer.member);
  });
  const customerIds = offers.map((offer) => offer.customer);
  const log = await storeLog(actor, {
    productKey: product.key,
    name: "sample",
    policy: SAMPLE_POLICY,
    table,
    customerIds,
  });
  return { product, policy: SAMPLE_POLICY, logId: log.id, table };
}
