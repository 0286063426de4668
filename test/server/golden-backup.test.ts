import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { DAY_MS, MINUTE_MS } from "@/lib/durations";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { authenticateKey } from "@/lib/server/accounts/authenticate-key";
import { passwordMatches } from "@/lib/server/accounts/passwords";
import { checkTrail } from "@/lib/server/audit/check-trail";
import { readQuoteRecord } from "@/lib/server/audit/read-quote";
import { restoreBackup } from "@/lib/server/backup/restore-backup";
import { readCertificate, readLatestReproduction } from "@/lib/server/certificates/queries";
import { reproduceCertificate } from "@/lib/server/certificates/reproduce-certificate";
import { atTime } from "@/lib/server/clock";
import { db, sql } from "@/lib/server/db/client";
import { readMigrations } from "@/lib/server/db/migrate";
import { readDeployment } from "@/lib/server/deployments/queries";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { readLaunch } from "@/lib/server/launches/queries";
import { loadLog } from "@/lib/server/logs/load-log";
import { listAlerts } from "@/lib/server/monitoring/list-alerts";
import { readReport } from "@/lib/server/monitoring/read-report";
import { openInstallation } from "@/lib/server/open-installation";
import { only, reportOutcomes, serveQuotes } from "@/lib/server/serving/serve";
import { verifyInstallation } from "../support/audit";
import { createInstallation } from "../support/database";
import { settleAndWatch } from "../support/trading";

// If this fails, mend the code or add a migration. The backup is what version 1 stored, and is never made again.
const golden = JSON.parse(readFileSync("test/golden/v1/backup.json", "utf8"));
const soonAfter = (work) => () => atTime(golden.takenAtMs + MINUTE_MS, work);
const verify = () => verifyInstallation({ key: golden.publicKey, since: golden.checkpoints });

let installation, close;
beforeAll(
  soonAfter(async () => {
    installation = await createInstallation();
    Object.assign(process.env, installation.env, { FLOORLINE_SECRET: golden.secret });
    await restoreBackup("test/golden/v1/backup.gz");
    close = await openInstallation();
  }),
);
afterAll(async () => {
  await close?.();
  await installation?.remove();
});

test("a backup from version 1 is brought up to today's schema", async () => {
  const applied = await sql("SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1");
  expect(applied.map(({ name }) => name)).toEqual([...readMigrations().keys()]);
});

test(
  "its people can sign in, and its records read as they did",
  soonAfter(async () => {
    const approver = await db().user.findUniqueOrThrow({ where: { email: "approver@example.com" } });
    expect(await passwordMatches(golden.password, approver.passwordHash)).toBe(true);
    expect((await loadLog(golden.log.id)).table.count).toBe(golden.log.rows);
    expect(await readCertificate(golden.certificate.id)).toMatchObject(golden.certificate);
    expect((await listAlerts()).alerts).toMatchObject(golden.alerts);
    expect((await readQuoteRecord(golden.openQuote.reply.id)).event.priceMinor).toBe(golden.openQuote.reply.priceMinor);

    const launch = await readLaunch(golden.launch.id);
    expect(launch).toMatchObject({ state: "running", revision: { hash: golden.launch.revisionHash } });
    expect(launch.tally.approvers).toEqual([approver.id]);
    const report = await readReport(
      await readDeployment({ streamId: launch.deployment.streamId }),
      { timeZone: "UTC" },
      null,
    );
    expect(report.total).toMatchObject({ settled: 40, settledSales: 24 });
  }),
);

test(
  "its certificate reproduces from its stored log",
  soonAfter(async () => {
    await reproduceCertificate(SYSTEM, { id: golden.certificate.id });
    await drainJobs();
    const { result } = await readLatestReproduction(golden.certificate.id);
    expect(result).toMatchObject({ from: "log", differences: [] });
  }),
);

test(
  "its trail verifies against the key and checkpoints kept from then, before and after more trade",
  soonAfter(async () => {
    const olderCheckpoints = golden.checkpoints.length;
    expect(await verify()).toMatchObject({ ok: true, tally: { pricesReplayed: 41, olderCheckpoints } });

    const checkout = await authenticateKey(golden.apiKey);
    const { request, reply } = golden.openQuote;
    expect(only(await serveQuotes(checkout, [request]))).toMatchObject(reply);
    expect(only(await reportOutcomes(checkout, [{ quoteId: reply.id, bought: true }])).status).toBe("recorded");
    const further = only(await serveQuotes(checkout, [{ ...request, requestId: "further", customerId: "further" }]));
    expect((await readQuoteRecord(further.id)).event.atMs).toBe(golden.takenAtMs + MINUTE_MS);

    await settleAndWatch(golden.takenAtMs + DAY_MS);
    await atTime(golden.takenAtMs + DAY_MS, async () => {
      expect(await verify()).toMatchObject({ ok: true, tally: { pricesReplayed: 42, olderCheckpoints } });
      expect(await checkTrail()).toMatchObject({ ok: true, failure: null });
    });
  }),
);
