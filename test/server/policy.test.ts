import { beforeAll, expect, test } from "vitest";
import { DAY_MS } from "@/lib/durations";
import { atTime, now } from "@/lib/server/clock";
import { sql } from "@/lib/server/db/client";
import { approveLaunch } from "@/lib/server/launches/review-launch";
import { reviseLaunch } from "@/lib/server/launches/revise-launch";
import { startLaunch } from "@/lib/server/launches/start-launch";
import { decidePolicy, proposePolicy } from "@/lib/server/policies/change-policy";
import { readDraft, saveDraft } from "@/lib/server/policies/draft-policy";
import { listPolicies, readPolicy } from "@/lib/server/policies/queries";
import { tryPolicy } from "@/lib/server/policies/try-policy";
import { makeUser } from "../support/accounts";
import { approvedLaunch, asRead, QUICK, runningLaunch } from "../support/launches";
import { useInstallation } from "../support/use-installation";

useInstallation();

let admin, made;
beforeAll(async () => {
  admin = await makeUser(["admin"]);
  made = await approvedLaunch({ ...QUICK, terms: { ramp: [1] } });
});

async function changed(changes) {
  const { policy, policyVersion } = await readPolicy();
  return { policy: { ...policy, ...changes }, basedOn: policyVersion, reason: "A reason" };
}
const propose = async (changes) => proposePolicy(admin, await changed(changes));
const rule = (expression) => ({ rules: [{ name: "Starts in shadow", expression, remedy: "Add a step of 0" }] });

test("a rule is tried on past launches, and one that throws on any is not saved", async () => {
  const trial = await tryPolicy(admin, (await changed(rule("ramp[0] == 0.0"))).policy);
  expect(trial).toMatchObject({ tried: 1, affected: [{ id: made.launch.id, newlyFails: ["Starts in shadow"] }] });
  await expect(propose(rule("ramp[1] > 0.0"))).rejects.toMatchObject({ field: "rules.0.expression" });
  expect((await readPolicy()).policyVersion).toBe(1);
});

test("a trial names the running products that a shorter life for certificates would stop", async () => {
  const { product } = await runningLaunch(QUICK);
  const stoppedBy = (maxCertificateAgeDays) =>
    atTime(
      now() + 50 * DAY_MS,
      async () => (await tryPolicy(admin, (await changed({ maxCertificateAgeDays })).policy)).stopped,
    );
  expect([await stoppedBy(170), await stoppedBy(40)]).toEqual([[], [product.name]]);
});

test("a draft changes nothing, and nobody else can adopt it", async () => {
  await saveDraft(admin, await changed({ maxBeta: 0.9 }));
  const [{ id }] = await sql(`SELECT id FROM "Policy" WHERE status = 'draft'`);
  await expect(decidePolicy(made.approver, { id, adopt: true })).rejects.toMatchObject({ kind: "not-found" });
  expect([(await readDraft(admin)).policy.maxBeta, await readDraft(made.approver)]).toEqual([0.9, null]);
});

test("a tighter policy holds at once, and voids approvals given under the old one", async () => {
  const { launch, manager, approver } = made;
  expect(await propose({ quorum: 2 })).toMatchObject({ adopted: true });
  await expect(startLaunch(manager, asRead(launch))).rejects.toThrow("Changed: the policy");
  const revised = await reviseLaunch(manager, { launchId: launch.id });
  expect(revised.revision.terms.policyVersion).toBe(2);
  expect((await approveLaunch(approver, asRead(revised))).state).toBe("in-review");
  expect((await approveLaunch(admin, asRead(revised))).state).toBe("approved");
});

test("a looser policy takes a second person, even when it also tightens", async () => {
  const { id, adopted } = await propose({ quorum: 1, maxBeta: 0.1 });
  expect([adopted, (await readPolicy()).policy.quorum]).toEqual([false, 2]);
  await expect(decidePolicy(admin, { id, adopt: true })).rejects.toThrow("someone else must approve");
  await expect(decidePolicy(made.manager, { id, adopt: true })).rejects.toMatchObject({ kind: "forbidden" });
  await decidePolicy(made.approver, { id, adopt: true });
  expect(await readPolicy()).toMatchObject({ policyVersion: 3, policy: { quorum: 1, maxBeta: 0.1 } });
  const events = await sql("SELECT type FROM events WHERE type LIKE 'policy.%' ORDER BY seq");
  expect(events.map(({ type }) => type)).toEqual([
    "policy.proposed",
    "policy.adopted",
    "policy.proposed",
    "policy.adopted",
  ]);
});

test("a proposal written against an older version cannot undo a later one", async () => {
  const [looser, stale] = [await propose({ maxBeta: 0.5 }), await changed({ maxWaiverDays: 5 })];
  await propose({ maxRandomShare: 0.05 });
  await expect(decidePolicy(made.approver, { id: looser.id, adopt: true })).rejects.toThrow("outdated");
  await expect(proposePolicy(admin, stale)).rejects.toThrow("now at version 4");
  expect((await listPolicies()).map(({ version }) => version)).toEqual([4, null, 3, 2, 1]);
});
