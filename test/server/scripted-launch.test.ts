import { expect, test } from "vitest";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { approveLaunch } from "@/lib/server/launches/review-launch";
import { verifyExport } from "@/lib/verify/verify-export";
import { makeKey, makeUser } from "../support/accounts";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();

test("a key scripts everything from a log to a verified export, except the approval", async () => {
  const { key } = await makeKey();
  const call = async (method, path, body?) => {
    const answer = await api.call(key, method, `/api/v1/${path}`, body);
    expect(answer.status, `${path}: ${answer.body.detail}`).toBeLessThan(300);
    return answer.body;
  };
  const [get, post] = [(path) => call("GET", path), (path, body?) => call("POST", path, body)];

  await post("products", { key: "plan", name: "Plan", policy: await get("samples/policy") });
  const upload = { method: "POST", headers: { authorization: `Bearer ${key}` }, body: await get("samples/log") };
  const log = await (await fetch(`${api.url}/api/v1/products/plan/logs`, upload)).json();
  await drainJobs();
  expect((await get(`jobs/${log.jobId}`)).status).toBe("done");

  const certificate = await post("certificates", { logId: log.id });
  await drainJobs();
  const { result } = await get(`certificates/${certificate.id}`);
  const launch = await post("launches", { certificateId: certificate.id });
  expect(launch.terms.certificate.lowerBoundMinor).toBe(result.lowerBoundMinor);
  expect(launch.gates.filter(({ status }) => status === "failed")).toEqual([]);

  expect((await api.call(key, "POST", `/api/v1/launches/${launch.id}/start`)).status).toBe(409);
  await approveLaunch(await makeUser(["approver"]), { launchId: launch.id, revisionHash: launch.revisionHash });
  expect((await post(`launches/${launch.id}/start`)).state).toBe("running");
  for (let rampStep = 1; rampStep < launch.terms.ramp.length; rampStep++) {
    await post(`launches/${launch.id}/ramp`, { rampStep });
  }

  const features = { region: "west", basket: 40, member: false };
  const asking = (customerId) => ({ requestId: customerId, customerId, product: "plan", features });
  const { results } = await post("quotes/batch", { quotes: Array.from({ length: 50 }, (_, n) => asking(`new-${n}`)) });
  expect(results.map(({ reason }) => reason)).toContain("learned");
  await post("outcomes", { quoteId: results[0].id, customerId: "new-0", bought: true });
  await post("refunds", { quoteId: results[0].id, customerId: "new-0", refundId: "refund", amountMinor: 100 });
  await post("deployments/plan/stop", { reason: "The script has finished" });
  expect(await post("quotes", asking("last"))).toMatchObject({ reason: "stopped", priceMinor: 3000 });

  const report = await verifyExport([await get("audit/export")], { key: (await get("audit/public-key")).trim() });
  expect(report).toMatchObject({ ok: true, tally: { starts: 1, pricesReplayed: 51 } });
});
