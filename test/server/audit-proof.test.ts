import { beforeAll, describe, expect, test } from "vitest";
import { DAY_MS } from "@/lib/durations";
import { openCheckpoint } from "@/lib/ledger/checkpoint";
import { leafHash } from "@/lib/ledger/merkle";
import { checkConsistency, checkInclusion } from "@/lib/ledger/proofs";
import { parseQuoteId } from "@/lib/ledger/quote-id";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { checkTrail, listTrailChecks, scheduleTrailCheck } from "@/lib/server/audit/check-trail";
import { explainQuote } from "@/lib/server/audit/explain-quote";
import { readAuditHealth } from "@/lib/server/audit/health";
import { proveConsistency, proveInclusion } from "@/lib/server/audit/proofs";
import { signCheckpoints } from "@/lib/server/audit/sign-checkpoints";
import { readKeyring, rotateSigningKey } from "@/lib/server/audit/signing-keys";
import { readStreamHeads } from "@/lib/server/audit/streams";
import { atTime } from "@/lib/server/clock";
import { sql } from "@/lib/server/db/client";
import { settleDeployment } from "@/lib/server/deployments/settle-deployment";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { reportRefund } from "@/lib/server/serving/serve";
import { approvedDeployment, publicKey, tamper, verifyInstallation } from "../support/audit";
import { useInstallation } from "../support/use-installation";

useInstallation();
let shop, sold, unsold;
const head = async () => (await readStreamHeads()).find(({ streamId }) => streamId === shop.streamId)!;
const seqOf = (quote) => parseQuoteId(quote.id)!.seq;

beforeAll(async () => {
  shop = await approvedDeployment();
  [sold, unsold] = await shop.quotes(300);
  await shop.outcome(sold.id);
  await reportRefund(SYSTEM, { quoteId: sold.id, refundId: "refund", amountMinor: 100 });
  await atTime(Date.now() + 61_000, () => settleDeployment(shop.streamId));
});

test("unsigned events age until the signer runs", async () => {
  expect((await atTime(Date.now() + 90_000, readAuditHealth)).unsignedForMs).toBeGreaterThan(60_000);
  await signCheckpoints();
  expect((await atTime(Date.now() + 90_000, readAuditHealth)).unsignedForMs).toBe(0);
});

describe("an edit made directly in the database", () => {
  const quote = "stream_id = $1 AND seq = $2";
  const edits = [
    ["an event's price", "events", `body = replace(body, '"priceMinor":', '"priceMinor":1')`],
    ["an event's type column", "events", "type = 'outcome'"],
    ["a row's price", "quotes", "price_minor = price_minor + 100"],
    ["a row's reason", "quotes", "reason = 'forced'"],
    ["a row's customer", "quotes", "customer_id = 'another'"],
    ["a row's features", "quotes", "subject = replace(subject, '0.5', '0.6')"],
    ["a subject removed with no erasure", "quotes", "subject = NULL, customer_id = NULL"],
    ["a sale hidden", "quotes", "outcome = NULL"],
    ["a refund hidden", "quotes", "refunded_minor = 0"],
    ["a refund enlarged", "quotes", "refunded_minor = 200"],
    ["a quote marked void", "quotes", "replaced_by = seq"],
    ["a sale invented", "quotes", "outcome = 'bought'", () => unsold],
    ["a row deleted", "quotes", null],
    ["an event deleted", "events", null],
  ] as const;

  async function whileEdited(table, change, seq, work) {
    const place = [shop.streamId, seq];
    const [{ row }] = await sql(`SELECT row_to_json(${table})::text AS row FROM ${table} WHERE ${quote}`, place);
    await tamper(`${change ? `UPDATE ${table} SET ${change}` : `DELETE FROM ${table}`} WHERE ${quote}`, ...place);
    try {
      await work();
    } finally {
      await tamper(`DELETE FROM ${table} WHERE ${quote}`, ...place);
      await sql(`INSERT INTO ${table} SELECT * FROM json_populate_record(NULL::${table}, $1)`, [row]);
    }
  }

  test.each(edits.map(([name, table, change, target]) => ({ name, table, change, target })))(
    "is named: $name",
    ({ table, change, target }) => {
      const seq = seqOf(target?.() ?? sold);
      return whileEdited(table, change, seq, async () => {
        expect((await checkTrail()).failure).toMatchObject({ stream: shop.streamId, seq });
        expect((await readAuditHealth()).failedCheck?.message).toContain(`event ${seq} of stream`);
      });
    },
  );

  test("fails the offline check and the quote's own proof", () =>
    whileEdited("events", edits[0][2], seqOf(sold), async () => {
      expect((await verifyInstallation()).failure).toMatchObject({ stream: shop.streamId, seq: seqOf(sold) });
      const { proof, replay } = await explainQuote(SYSTEM, sold.id);
      expect(proof.problem).toContain("changed in the database");
      expect(replay.differences[0]).toContain("priceMinor");
    }));

  test("to the stored budget is found", async () => {
    const [{ counters }] = await sql("SELECT counters FROM streams WHERE id = $1", [shop.streamId]);
    const set = (text) => sql("UPDATE streams SET counters = $2 WHERE id = $1", [shop.streamId, text]);
    await set(counters.replace('"allowanceMinor":', '"allowanceMinor":9'));
    expect((await checkTrail()).failure?.message).toContain("stored budget");
    await set(counters);
  });

  test("is never signed over", async () => {
    const { signedSize } = await head();
    await whileEdited("events", "body = body || ' '", signedSize - 1, async () => {
      await shop.quote();
      await expect(signCheckpoints()).rejects.toThrow("no longer matches");
      expect((await head()).signedSize).toBe(signedSize);
    });
  });
});

test("the scheduled check passes once all is restored, and runs once a day", async () => {
  await atTime(Date.now() + DAY_MS, scheduleTrailCheck);
  await drainJobs();
  const checks = await listTrailChecks(100);
  expect(checks[0].report).toMatchObject({ failure: null, tally: { pricesReplayed: 301, admissions: 301 } });
  expect((await readAuditHealth()).failedCheck).toBeNull();
  await scheduleTrailCheck();
  await drainJobs();
  expect(await listTrailChecks(100)).toHaveLength(checks.length);
});

test("proofs, old checkpoints and the old key all survive growth and rotation", async () => {
  const [oldKey, oldNote] = [await publicKey(), (await head()).note!];
  await rotateSigningKey(SYSTEM);
  for (let round = 0; round < 3; round++) await shop.quotes(900);
  await Promise.all([signCheckpoints(), shop.quotes(10).then(signCheckpoints)]);

  const { keys, current } = await readKeyring();
  const { size } = await head();
  for (const seq of [0, 255, 256, 2_047, 2_500, size - 1]) {
    const { event, proof, checkpoint } = await proveInclusion(shop.streamId, seq);
    expect(checkInclusion(openCheckpoint(checkpoint, [current]), seq, leafHash(event), proof)).toBe(true);
  }
  const old = openCheckpoint(oldNote, keys);
  const { proof, checkpoint } = await proveConsistency(shop.streamId, old.size);
  expect(checkConsistency(old, openCheckpoint(checkpoint, keys), proof)).toBe(true);

  for (const key of [oldKey, current.text]) {
    const report = await verifyInstallation({ key, since: [oldNote] });
    expect(report).toMatchObject({ failure: null, currentKey: current.text, tally: { olderCheckpoints: 1 } });
  }
});

test("draws are counted as unchecked until their key is revealed", async () => {
  const other = await approvedDeployment();
  await other.quotes(20);
  const tally = async () => (await verifyInstallation({ product: other.key })).tally;
  expect(await tally()).toMatchObject({ pricesReplayed: 20, drawsUnrevealed: 20, drawsChecked: 0 });
  await other.change({ type: "stopped", actor: "system", cause: "Done" });
  expect(await tally()).toMatchObject({ drawsUnrevealed: 0, drawsChecked: 20 });
});
