import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { seededRandom } from "@/lib/numeric/random";
import { startPostgres } from "@/scripts/start-postgres";
import { startPgBouncer } from "./support/pgbouncer";
import { scenario } from "./support/scenario";

async function runOnce(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statement).finally(() => client.end());
}

/** Breaks something `times` times at seeded moments, with quotes flowing before each and after the last. */
async function repeatUnderLoad(load, times: number, fault: (round: number) => Promise<unknown>) {
  const random = seededRandom(`faults ${times}`);
  for (let round = 0; round < times; round++) {
    await load.served(50);
    await sleep(300 * random());
    await fault(round);
  }
  await load.served(100);
}

test.each([
  ["Postgres", true],
  ["the embedded database", false],
])("20 kills lose nothing on %s", async (name, onServer) => {
  const site = await scenario({ onServer });
  const instance = await site.instance();
  const load = site.load([instance], name);
  await repeatUnderLoad(load, 20, async (round) => {
    // Half of the time the embedded database outlives the server, and must close by itself.
    if (round % 2 === 0) await instance.server.stop("SIGKILL");
    else process.kill(instance.server.pid, "SIGKILL");
    await instance.restart();
  });
  expect((await site.check(load)).failures).toBeGreaterThan(20);
});

test("Postgres crashes and recovers under a running server", async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const site = await scenario({ serverUrl: postgres.url });
  const load = site.load([await site.instance()], "crash");
  await repeatUnderLoad(load, 3, postgres.crashAndRestart);
  expect((await site.check(load)).failures).toBeGreaterThan(0);
});

test("connections are cut", async () => {
  const site = await scenario();
  const load = site.load([await site.instance()], "cut");
  const cut =
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
  await repeatUnderLoad(load, 15, () => runOnce(site.env.DATABASE_URL, cut));
  expect((await site.check(load)).failures).toBeGreaterThan(0);
});

test("one commit in seven fails", async () => {
  const site = await scenario();
  const load = site.load([await site.instance()], "commits");
  await runOnce(
    site.env.DATABASE_URL,
    `CREATE SEQUENCE commits;
     CREATE FUNCTION fail_some() RETURNS trigger LANGUAGE plpgsql AS $$
       BEGIN IF nextval('commits') % 7 = 0 THEN RAISE EXCEPTION 'The disk is full'; END IF; RETURN NULL; END $$;
     CREATE CONSTRAINT TRIGGER failing AFTER UPDATE ON streams INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail_some()`,
  );
  await load.served(1_000);
  await runOnce(site.env.DATABASE_URL, "DROP TRIGGER failing ON streams");
  expect((await site.check(load)).failures).toBeGreaterThan(20);
});

test.each(["directly", "through PgBouncer"])("three instances share one Postgres %s", async (route) => {
  const site = await scenario();
  const pooler = route === "directly" ? null : await startPgBouncer(site.env.DATABASE_URL);
  if (pooler) onTestFinished(pooler.stop);
  const instances = await Promise.all([1, 2, 3].map(() => site.instance(pooler ? { DATABASE_URL: pooler.url } : {})));
  const load = site.load(instances, route);
  await load.served(500);
  await repeatUnderLoad(load, 3, async (round) => {
    await instances[round].server.stop("SIGKILL");
    await instances[round].restart();
  });
  await site.check(load);
});

test("SIGTERM answers what it has accepted, then exits cleanly", async () => {
  const site = await scenario();
  const instance = await site.instance();
  const blocker = new pg.Client(site.env.DATABASE_URL);
  await blocker.connect();
  await blocker.query("BEGIN; SELECT FROM streams WHERE id > 0 FOR UPDATE");
  const held = fetch(`${instance.url}/api/v1/quotes`, {
    method: "POST",
    headers: { authorization: `Bearer ${site.key}` },
    body: JSON.stringify({ requestId: "held", product: "plan", customerId: "held" }),
  });
  const waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
  await expect.poll(async () => (await runOnce(site.env.DATABASE_URL, waiting)).rowCount).toBeGreaterThan(0);

  const exitCode = instance.server.stop("SIGTERM");
  await expect
    .poll(() =>
      fetch(`${instance.url}/api/health`).then(
        () => "open",
        () => "closed",
      ),
    )
    .toBe("closed");
  await blocker.end();
  expect((await held).status).toBe(200);
  expect(await exitCode).toBe(0);
});
