import { describe, expect, it } from "vitest";
import { SAMPLE_POLICY } from "@/lib/logs/sample-log";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { sql } from "@/lib/server/db/client";
import { createLoggingPolicy } from "@/lib/server/products/create-logging-policy";
import { readProgress } from "@/lib/server/products/progress";
import { readProduct } from "@/lib/server/products/queries";
import { classifyFeature, updateProduct } from "@/lib/server/products/update-product";
import { makeKey } from "../support/accounts";
import { certifiedProduct } from "../support/certificates";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();

describe("a product", () => {
  it("is made from a policy file, whose versions are exported as they were given", async () => {
    const { key } = await makeKey();
    const call = (method, path, body?) => api.call(key, method, `/api/v1/products${path}`, body);
    const made = await call("POST", "", { key: "plan", name: "Plan", policy: SAMPLE_POLICY });
    expect(made.body).toMatchObject({ currency: "USD", baseline: { priceMinor: 3_000 }, features: SAMPLE_POLICY.features });
    expect((await call("POST", "", { key: "plan", name: "Twin", policy: SAMPLE_POLICY })).status).toBe(409);

    const changed = { ...SAMPLE_POLICY, randomization: { kind: "unknown" } };
    const versions = [];
    for (const policy of [changed, SAMPLE_POLICY, changed]) versions.push((await call("POST", "/plan/policies", policy)).body.version);
    expect(versions).toEqual([2, 1, 2]);
    expect((await call("GET", "/plan/policies/1")).body).toEqual(SAMPLE_POLICY);
    expect((await call("POST", "/plan/policies", { ...changed, currency: "EUR" })).body.detail).toContain("in EUR, but the product in USD");
  });

  it("records what changed, and nothing when nothing did", async () => {
    await updateProduct(SYSTEM, { key: "plan", name: "Plan", offersPerDay: 50 });
    await updateProduct(SYSTEM, { key: "plan", offersPerDay: 50 });
    await classifyFeature(SYSTEM, { key: "plan", name: "region", class: "proxy", justification: "Delivery costs differ" });
    const events = await sql("SELECT body FROM events WHERE type = 'product.updated' ORDER BY seq");
    const [traffic, classes] = events.map(({ body }) => JSON.parse(body).data);
    expect([events.length, traffic]).toEqual([2, { productKey: "plan", offersPerDay: { from: 1_000, to: 50 } }]);
    expect([classes.features.from[0].class, classes.features.to[0].class]).toEqual(["market", "proxy"]);
  });

  it("cannot have a baseline that reads a feature it lacks", async () => {
    const baseline = { kind: "table", feature: "tier", prices: [{ level: "a", priceMinor: 1 }] };
    await expect(updateProduct(SYSTEM, { key: "plan", baseline })).rejects.toThrow('"tier" must be listed');
  });

  it("takes a new baseline from a policy only when told to, once certified, and then needs a new log", async () => {
    const { product } = await certifiedProduct();
    const input = { productKey: product.key, policy: { ...SAMPLE_POLICY, baseline: { kind: "constant", price: 33 } } };
    await expect(createLoggingPolicy(SYSTEM, input)).rejects.toThrow("voids the product's certificates");
    expect((await readProgress(await readProduct(product.key))).certificate).not.toBeNull();
    await createLoggingPolicy(SYSTEM, { ...input, changeBaseline: true });
    expect(await readProgress(await readProduct(product.key))).toMatchObject({ certificate: null, usableLog: null });
  });
});
