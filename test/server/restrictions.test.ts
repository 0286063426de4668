import { beforeAll, expect, test } from "vitest";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { eraseCustomer } from "@/lib/server/audit/erase-customer";
import { atTime, now } from "@/lib/server/clock";
import { sql } from "@/lib/server/db/client";
import { voidFrozenQuotes } from "@/lib/server/deployments/void-frozen-quotes";
import { startLaunch } from "@/lib/server/launches/start-launch";
import { createFreeze, liftFreeze } from "@/lib/server/restrictions/freeze-prices";
import { listNoticeRules } from "@/lib/server/restrictions/queries";
import { saveNoticeRule } from "@/lib/server/restrictions/save-notice-rule";
import { lookUpQuote, reportOutcomes, validateQuote } from "@/lib/server/serving/serve";
import { makeKey } from "../support/accounts";
import { verifyInstallation } from "../support/audit";
import { approvedLaunch, asRead, QUICK, quoteFor, runningLaunch } from "../support/launches";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();

const terms = { holdoutShare: 0, randomShare: 0, randomShareCap: 0 };
let made, product, approver;
beforeAll(async () => {
  made = await runningLaunch({ ...QUICK, terms });
  ({ product, approver } = made);
});

test("a personalised quote carries its place's notice, from rules that await counsel", async () => {
  const noticeIn = async (jurisdiction) => (await quoteFor(product, { jurisdiction })).notice;
  expect(await noticeIn("US-NY")).toBe("THIS PRICE WAS SET BY AN ALGORITHM USING YOUR PERSONAL DATA");
  expect(await noticeIn("DE-BY")).toContain("personalised");
  expect(await quoteFor(product, { jurisdiction: "US-TX" })).toMatchObject({ personalised: true, notice: null });
  expect((await listNoticeRules()).map((rule) => rule.confirmed)).toEqual([false, false]);

  const impersonal = await runningLaunch({ ...QUICK, terms: { ...terms, featureNames: ["region", "basket"] } });
  expect(await quoteFor(impersonal.product, { jurisdiction: "US-NY" })).toMatchObject({
    personalised: false,
    notice: null,
  });
});

test("a rule can force the baseline, and an edit or deletion holds from the next quote", async () => {
  const rule = { name: "California", jurisdictions: ["us-ca"], forceBaseline: true };
  const reason = async () => (await quoteFor(product, { jurisdiction: "US-CA" })).reason;
  await expect(saveNoticeRule(approver, { ...rule, forceBaseline: false })).rejects.toThrow("must give a notice");
  const { id } = await saveNoticeRule(approver, { ...rule, fromMs: now() + 60_000 });
  expect(await reason()).toBe("learned");
  const { key } = await makeKey(["restrictions.write"]);
  await api.call(key, "POST", "/api/v1/notice-rules", { ...rule, id });
  expect(await reason()).toBe("jurisdiction");
  await api.call(key, "POST", `/api/v1/notice-rules/${id}/delete`, { reason: "Repealed" });
  expect(await reason()).toBe("learned");
});

test("a jurisdiction first sent on a later request gets its notice, or its baseline, and the trail still verifies", async () => {
  const { id: ruleId } = await saveNoticeRule(approver, { name: "Norway", jurisdictions: ["NO"], forceBaseline: true });
  const ask = (jurisdiction) => quoteFor(product, { customerId: "traveller", jurisdiction });
  const first = await ask(undefined);
  expect(first).toMatchObject({ reason: "learned", notice: null });
  expect(await ask("US-NY")).toEqual({ ...first, notice: expect.stringContaining("ALGORITHM") });
  const exempt = await ask("NO");
  expect(exempt).toMatchObject({ reason: "jurisdiction", priceMinor: 3_000, expiresAt: first.expiresAt });
  expect(await ask(undefined)).toEqual(exempt);
  expect((await verifyInstallation()).failure).toBeNull();
  await eraseCustomer(SYSTEM, "traveller");
  expect((await verifyInstallation()).failure).toBeNull();
  await api.call((await makeKey(["restrictions.write"])).key, "POST", `/api/v1/notice-rules/${ruleId}/delete`, {
    reason: "Done",
  });
});

test("an opted-out customer gets the baseline, and the trail does not say who", async () => {
  const { key } = await makeKey(["customers.opt-out"]);
  const set = (optedOut) => api.call(key, "PUT", "/api/v1/opt-outs", { customerId: "private-person", optedOut });
  await quoteFor(product, { customerId: "private-person" });
  await set(true);
  await set(true);
  expect(await quoteFor(product, { customerId: "private-person" })).toMatchObject({
    reason: "opt-out",
    priceMinor: 3_000,
  });
  await set(false);
  expect((await api.call(key, "POST", "/api/v1/opt-outs/check", { customerId: "private-person" })).body.optedOut).toBe(
    false,
  );
  expect(
    await sql("SELECT type FROM events WHERE type LIKE 'opt-out.%' OR strpos(body, 'private-person') > 0 ORDER BY seq"),
  ).toEqual([{ type: "opt-out.added" }, { type: "opt-out.removed" }]);
});

test("a freeze voids and requotes what is above its cap, and blocks a start until it is lifted", async () => {
  const [open, next] = [await quoteFor(product), await approvedLaunch({ certified: made, terms })];
  const { id } = await createFreeze(approver, {
    productKey: product.key,
    kind: "cap",
    priceMinor: 2_000,
    reason: "Storm",
  });
  await voidFrozenQuotes();
  expect(await lookUpQuote(SYSTEM, open.id)).toMatchObject({
    status: "voided",
    replacement: { priceMinor: 2_000, reason: "frozen" },
  });
  await expect(startLaunch(next.manager, asRead(next.launch))).rejects.toThrow("capped at $20.00");
  await liftFreeze(approver, { id, reason: "Over" });
  expect((await quoteFor(product)).reason).toBe("learned");
  await expect(liftFreeze(approver, { id, reason: "Again" })).rejects.toThrow("already ended");
});

test("a freeze set before a launch starts holds for its period only", async () => {
  const { launch, manager, product } = await approvedLaunch({ ...QUICK, terms: { ...terms, ramp: [1] } });
  const [fromMs, untilMs] = [now() + 60_000, now() + 120_000];
  const freeze = { productKey: product.key, kind: "pin", priceMinor: 3_300, reason: "Advertised price" };
  await expect(createFreeze(approver, { ...freeze, fromMs: untilMs, untilMs: fromMs })).rejects.toThrow(
    "after the start",
  );
  await expect(createFreeze(approver, { ...freeze, priceMinor: 4_501 })).rejects.toThrow("no price above $45.00");
  await createFreeze(approver, { ...freeze, fromMs, untilMs });
  await startLaunch(manager, asRead(launch));
  const reasons = [];
  for (const atMs of [fromMs - 1, fromMs, untilMs]) reasons.push((await atTime(atMs, () => quoteFor(product))).reason);
  expect(reasons).toEqual(["learned", "frozen", "learned"]);
});

test("a buyer who returns within the window gets no price that a freeze or an opt-out now forbids", async () => {
  const { product, approver } = await runningLaunch({ ...QUICK, terms });
  const [capped, leaver] = await Promise.all(
    ["capped", "leaver"].map((customerId) => quoteFor(product, { customerId })),
  );
  await reportOutcomes(
    SYSTEM,
    [capped, leaver].map(({ id }) => ({ quoteId: id, bought: true })),
  );
  const cause = async () =>
    (await validateQuote(SYSTEM, capped.id, { customerId: "capped", priceMinor: capped.priceMinor })).cause;
  expect([await cause(), await quoteFor(product, { customerId: "capped" })]).toEqual(["already-bought", capped]);

  expect(await quoteFor(product, { customerId: "leaver", optOut: true })).toMatchObject({ reason: "opt-out" });
  await createFreeze(approver, { productKey: product.key, kind: "cap", priceMinor: 2_000, reason: "A storm" });
  expect(await cause()).toBe("expired");
  expect(await quoteFor(product, { customerId: "capped" })).toMatchObject({ reason: "frozen", priceMinor: 2_000 });
  expect((await lookUpQuote(SYSTEM, capped.id)).outcome).toBe("bought");
  expect((await verifyInstallation({ product: product.key })).failure).toBeNull();
});
