import { HOUR_MS } from "@/lib/durations";
import { sampleOffers } from "@/lib/logs/sample-log";
import { isRefusal } from "@/lib/refusal";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { eraseCustomer } from "@/lib/server/audit/erase-customer";
import { signCheckpoints } from "@/lib/server/audit/sign-checkpoints";
import { rotateSigningKey } from "@/lib/server/audit/signing-keys";
import { atTime } from "@/lib/server/clock";
import { revealFinishedPeriods } from "@/lib/server/deployments/reveal-finished-periods";
import { settleDeployments } from "@/lib/server/deployments/settle-deployment";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { rampLaunch } from "@/lib/server/launches/ramp-launch";
import { stopDeployment } from "@/lib/server/launches/stop-deployment";
import { queueDueRefits } from "@/lib/server/learning/queue-due-refits";
import { createFreeze, liftFreeze } from "@/lib/server/restrictions/freeze-prices";
import { saveNoticeRule } from "@/lib/server/restrictions/save-notice-rule";
import { reportOutcomes, reportRefund, serveQuotes } from "@/lib/server/serving/serve";
import { makeUser } from "./accounts";
import { publicKey } from "./audit";
import { certifiedProduct } from "./certificates";
import { runningLaunch } from "./launches";

/**
 * Three simulated days of one product, through the server's own commands: two launches, a quote of every reason, every
 * kind of follow-up, an erasure and a key rotation. Returns the quotes, each with its request, and the first public key.
 */
export async function everyReason() {
  let clockMs = Date.now() - 72 * HOUR_MS;
  const then = <Result>(work: () => Result) => atTime((clockMs += 20_000), work);
  const people = await then(async () => ({
    manager: await makeUser(["manager"]),
    approver: await makeUser(["approver"]),
  }));
  const fields = { key: "annual-plan", name: "Annual plan", simulated: true, offersPerDay: 200, windowMs: HOUR_MS };
  const certified = await then(() => certifiedProduct({ actor: people.manager, rows: 1_200, ...fields }));
  const [productKey, firstKey] = [fields.key, await then(publicKey)];
  const shoppers = sampleOffers(1_000, "shoppers");
  const quotes = [];

  async function visit(count: number, changed = {}) {
    const requests = shoppers.splice(0, count).map(({ customer, region, basket, member }) => ({
      ...{ requestId: `visit-${customer}`, product: productKey, customerId: `live-${customer}` },
      ...{ features: { region, basket, member }, jurisdiction: "US-NY", ...changed },
    }));
    const replies = await then(() => serveQuotes(SYSTEM, requests));
    if (replies.some(isRefusal)) throw replies.find(isRefusal);
    const served = replies.map((quote, place) => ({ ...quote, request: requests[place] }));
    quotes.push(...served);
    return served;
  }
  async function buy(offered) {
    const reports = offered
      .filter(({ price, request }) => price <= 23 + request.features.basket / 6)
      .map(({ id }) => ({ quoteId: id, bought: true, orderId: `order-${id.split("_")[2]}` }));
    await then(() => reportOutcomes(SYSTEM, reports));
    return reports;
  }
  async function wait(hours: number) {
    clockMs += hours * HOUR_MS;
    for (const work of [settleDeployments, revealFinishedPeriods, queueDueRefits, drainJobs, signCheckpoints])
      await then(work);
  }
  const trade = async (count: number) => buy(await visit(count)).finally(() => wait(2));
  const launch = (terms) =>
    then(() => runningLaunch({ certified, people, terms: { holdoutShare: 0.15, randomShareCap: 0.5, ...terms } }));

  await then(() =>
    saveNoticeRule(SYSTEM, { name: "Germany", jurisdictions: ["DE"], forceBaseline: true, confirmed: true }),
  );
  const trial = await launch({ learner: { kind: "collect" }, randomShare: 0.4, ramp: [0, 0.5] });
  await trade(10);
  await then(() => rampLaunch(people.manager, { launchId: trial.launch.id }));
  await trade(50);
  await then(() => stopDeployment(people.approver, { productKey, cause: "The trial is over" }));
  await trade(5);

  // Whatever is drawn, this allowance lasts until the rush.
  const { launch: live } = await launch({ beta: 0.15, randomShare: 0.25, allowanceMinor: 120_000 });
  const [sale] = await trade(25);
  await then(() => reportRefund(SYSTEM, { quoteId: sale.quoteId, refundId: "refund-1", amountMinor: 500 }));
  await visit(5, { jurisdiction: "DE" });
  await visit(5, { features: { region: "north", basket: "large", member: true } });
  const [slow] = await visit(5, { optOut: true });
  await wait(20);
  await then(() => reportOutcomes(SYSTEM, [{ quoteId: slow.id, bought: true }]));
  await visit(1, { customerId: slow.request.customerId });
  for (let round = 0; round < 3; round++) await trade(20);
  await then(() => rotateSigningKey(SYSTEM));

  // A rush with no outcomes yet uses up the budget.
  const rush = [];
  while (!rush.some(({ reason }) => reason === "forced")) rush.push(...(await visit(15)));
  const [objector, refuser] = rush.filter(({ reason }) => reason === "learned");
  await visit(1, { customerId: objector.request.customerId, optOut: true });
  await then(() => reportOutcomes(SYSTEM, [{ quoteId: refuser.id, bought: false }]));
  await buy(rush.filter((quote) => quote !== objector && quote !== refuser));
  await wait(2);

  const open = await visit(4);
  const freeze = await then(() =>
    createFreeze(people.approver, { productKey, kind: "cap", priceMinor: 2_000, reason: "A declared emergency" }),
  );
  for (const { request } of open) await visit(1, { customerId: request.customerId });
  await then(() => liftFreeze(people.approver, { id: freeze.id, reason: "The emergency has ended" }));
  await wait(24);
  await then(() => eraseCustomer(SYSTEM, refuser.request.customerId));
  await trade(20);
  return { ...people, productKey, launchId: live.id, firstKey, quotes, erased: refuser };
}
