// Made the golden backup: npm run bundle && npx tsx test/golden/write-backup.ts test/golden/v1
// Its people, customers and sales are simulated, and its secret, password and key guard nothing else.
import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { approveAndStart, createStaff } from "@/lib/demo/launch-product";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/durations";
import { SAMPLE_POLICY, sampleCsv } from "@/lib/logs/sample-log";
import { signCheckpoints } from "@/lib/server/audit/sign-checkpoints";
import { readStreamHeads } from "@/lib/server/audit/streams";
import { writeBackup } from "@/lib/server/backup/write-backup";
import { atTime } from "@/lib/server/clock";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { requestLaunch } from "@/lib/server/launches/request-launch";
import { importLog } from "@/lib/server/logs/import-log";
import { listAlerts } from "@/lib/server/monitoring/list-alerts";
import { openInstallation } from "@/lib/server/open-installation";
import { createProduct } from "@/lib/server/products/create-product";
import { publicKey } from "../support/audit";
import { certifyLog } from "../support/certificates";
import { createInstallation } from "../support/database";
import { quoteFor } from "../support/launches";
import { reportPurchases, settleAndWatch, visit } from "../support/trading";

const START_MS = Date.UTC(2026, 0, 2);
const END_MS = START_MS + 2 * HOUR_MS;
const LOG_ROWS = 1_000;
/** So old that its certificate is about to expire, which raises an alert and stops nothing. */
const LOG_AGE_MS = 176 * DAY_MS;
const VISITORS = 40;
const product = { key: "simulated-plan", name: "Simulated plan", offersPerDay: 100, windowMs: HOUR_MS };
const features = { region: "west", basket: 80, member: true };

async function launch(password: string) {
  const { staff, key } = await createStaff(password);
  await createProduct(staff.manager, { ...product, policy: SAMPLE_POLICY, simulated: true });
  const content = sampleCsv(LOG_ROWS, START_MS - LOG_AGE_MS);
  const log = await importLog(staff.manager, { productKey: product.key, name: "simulated.csv", content });
  await drainJobs();
  const certificate = await certifyLog(log.id, {}, staff.manager);
  const terms = { certificateId: certificate.id, ramp: [1] };
  const started = await approveAndStart(staff, await requestLaunch(staff.manager, terms), "Simulated");
  return {
    apiKey: key,
    log: { id: log.id, rows: LOG_ROWS },
    certificate: { id: certificate.id, hash: certificate.hash },
    launch: { id: started.id, revisionHash: started.revision.hash },
  };
}

/** Returns what the installation's users were told, for the test to hold later versions to. */
async function trade() {
  await atTime(START_MS + MINUTE_MS, async () => {
    let visitors = 0;
    await reportPurchases(
      await visit(
        product.key,
        VISITORS,
        () => features,
        () => visitors++ % 5 < 3,
      ),
    );
  });
  await settleAndWatch(END_MS);
  return atTime(END_MS, async () => {
    const request = { requestId: "last-request", customerId: "last-customer", product: product.key, features };
    const openQuote = { request, reply: await quoteFor(product, request) };
    await signCheckpoints();
    const { alerts } = await listAlerts();
    if (alerts.length === 0) throw new Error("The simulated trade raised no alert");
    return {
      openQuote,
      alerts: alerts.map(({ id, kind, raisedAtMs }) => ({ id, kind, raisedAtMs })),
      publicKey: await publicKey(),
      checkpoints: (await readStreamHeads()).map(({ note }) => note),
    };
  });
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder to write, such as test/golden/v2");
const [secret, password] = [randomBytes(32).toString("hex"), randomBytes(8).toString("hex")];
const installation = await createInstallation();
Object.assign(process.env, installation.env, { FLOORLINE_SECRET: secret });
try {
  const close = await openInstallation();
  const facts = await atTime(START_MS, async () => ({ ...(await launch(password)), ...(await trade()) })).finally(
    close,
  );
  mkdirSync(folder, { recursive: true });
  await atTime(END_MS, () => writeBackup(`${folder}/backup.gz`));
  const about = "Simulated data. The secret, password and key were made for this backup and guard nothing else.";
  const notes = { about, takenAtMs: END_MS, secret, password, ...facts };
  writeFileSync(`${folder}/backup.json`, `${JSON.stringify(notes, null, 2)}\n`);
} finally {
  await installation.remove();
}
