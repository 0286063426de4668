import { expect, test } from "vitest";
import { sampleCsv, SAMPLE_POLICY } from "@/lib/logs/sample-log";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { importLog } from "@/lib/server/logs/import-log";
import { loadLog } from "@/lib/server/logs/load-log";
import { createProduct } from "@/lib/server/products/create-product";
import { callApi } from "../support/use-api";
import { scenario } from "./support/scenario";

const ROWS = 400_000;

test("an import that is killed halfway finishes after a restart, as if it had not been", async () => {
  const site = await scenario();
  const upload = { productKey: "sample", name: "sample.csv", content: sampleCsv(ROWS) };
  const { id, jobId } = await site.inside(async () => {
    await createProduct(site.staff.manager, { key: "sample", name: "Sample", policy: SAMPLE_POLICY });
    return importLog(site.staff.manager, upload);
  });

  const instance = await site.instance();
  const load = site.load([instance], "job");
  const job = async () => (await callApi(instance.url, site.key, "GET", `/api/v1/jobs/${jobId}`)).body;
  await expect.poll(async () => (await job()).progress, { interval: 20 }).toBeGreaterThan(0);
  expect((await job()).status).toBe("running");
  await instance.server.stop("SIGKILL");
  await instance.restart();
  await expect.poll(async () => (await job()).status, { interval: 500 }).toBe("done");
  await site.check(load);

  await site.inside(async () => {
    const undisturbed = await importLog(site.staff.manager, upload);
    await drainJobs();
    const [resumed, clean] = [await loadLog(id), await loadLog(undisturbed.id)];
    expect([resumed.table.count, resumed.log.hash]).toEqual([ROWS, clean.log.hash]);
  });
});
