// Times the audit trail of the installation that DATABASE_URL and FLOORLINE_DATA name. It signs what is unsigned, and
// its look-ups are recorded as events. With --all it verifies the whole export, and not only its start.
import { hash } from "node:crypto";
import { createReadStream, createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { dayOf } from "@/lib/day-range";
import { quoteId } from "@/lib/ledger/quote-id";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { explainQuote } from "@/lib/server/audit/explain-quote";
import { readFeed } from "@/lib/server/audit/feed";
import { listEpisodes } from "@/lib/server/audit/forced-episodes";
import { listGovernance } from "@/lib/server/audit/governance-trail";
import { lookUp } from "@/lib/server/audit/look-ups";
import { rangesFor } from "@/lib/server/audit/quote-filters";
import { searchQuotes } from "@/lib/server/audit/search-quotes";
import { signCheckpoints } from "@/lib/server/audit/sign-checkpoints";
import { readKeyring } from "@/lib/server/audit/signing-keys";
import { readStreamHeads, type StreamHead } from "@/lib/server/audit/streams";
import { exportText } from "@/lib/server/audit/write-export";
import { sql } from "@/lib/server/db/client";
import { openInstallation } from "@/lib/server/open-installation";
import { wholeLines } from "@/lib/verify/read-lines";
import { describeFailure } from "@/lib/verify/report";
import { verifyExport } from "@/lib/verify/verify-export";

const SAMPLE_BYTES = process.argv.includes("--all") ? Infinity : 300_000_000;
const SAMPLES = 15;

async function timed<Result>(work: () => Promise<Result>) {
  const [startMs, usage] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(usage);
  return { result, wallMs: performance.now() - startMs, cpuMs: (user + system) / 1_000 };
}

function printRate(name: string, events: number, { wallMs, cpuMs }: { wallMs: number; cpuMs: number }): void {
  const rate = (ms: number) => Math.round((1_000 * events) / ms).toLocaleString("en");
  console.log(
    `${name}: ${events.toLocaleString("en")} events, ${rate(wallMs)} a second, ${rate(cpuMs)} a CPU second of this process`,
  );
}

async function timeSearches({ streamId, size, productKey }: StreamHead): Promise<void> {
  const scope = { product: productKey ?? undefined, timeZone: "UTC" };
  const [range] = await rangesFor(scope);
  const times = new Map<string, number[]>();
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const [quote] = await sql<{ seq: number; atMs: number; customerId: string | null; orderId: string | null }>(
      `SELECT seq, at_ms AS "atMs", customer_id AS "customerId", order_id AS "orderId" FROM quotes
       WHERE stream_id = $1 AND seq <= $2 ORDER BY seq DESC LIMIT 1`,
      [streamId, Math.floor((size * sample) / SAMPLES)],
    );
    const [after, day] = [`${streamId}.${quote.seq}`, dayOf(quote.atMs, "UTC")];
    const searches = {
      "newest quotes, all products": () => searchQuotes({ timeZone: "UTC" }),
      "a later page": () => searchQuotes(scope, { after }),
      "one day": () => searchQuotes({ ...scope, from: day, until: day }),
      "reason: randomized": () => searchQuotes({ ...scope, reason: "random" }, { after }),
      "reason with no match": () => searchQuotes({ ...scope, reason: "frozen" }, { after }),
      "price with no match": () => searchQuotes({ ...scope, lowest: 1e7 }, { after }),
      "paid above the baseline": () => searchQuotes({ ...scope, only: "paid-above-baseline" }, { after }),
      "customer id": () => lookUp(SYSTEM, quote.customerId ?? "absent"),
      "order id": () => lookUp(SYSTEM, quote.orderId ?? "absent"),
      "a quote, replayed and proved": () => explainQuote(SYSTEM, quoteId(streamId, quote.seq)),
      "forced episodes": () => listEpisodes(range, quote.seq),
      governance: () => listGovernance({ timeZone: "UTC", kind: "launch" }),
      "feed of 1,000": () => readFeed({ after, stream: streamId, limit: 1_000 }),
    };
    for (const [name, search] of Object.entries(searches)) {
      times.set(name, [...(times.get(name) ?? []), (await timed<unknown>(search)).wallMs]);
    }
  }
  const summary = (ms: number[]) => ({
    "median ms": +ms.sort((a, b) => a - b)[SAMPLES >> 1].toFixed(1),
    "slowest ms": +ms[SAMPLES - 1].toFixed(1),
  });
  console.table(Object.fromEntries([...times].map(([name, ms]) => [name, summary(ms)])));
}

async function timeVerification(product: string | null, file: string): Promise<void> {
  async function* sample() {
    let bytes = 0;
    for await (const text of exportText(product)) {
      yield text;
      if ((bytes += text.length) > SAMPLE_BYTES) return;
    }
  }
  const exported = await timed(() => pipeline(sample(), createWriteStream(file)));
  const read = () => createReadStream(file, { encoding: "utf8", highWaterMark: 1 << 18 });
  const key = (await readKeyring()).current.text;
  const verified = await timed(() => verifyExport(read(), { key }));
  const { failure, tally } = verified.result;
  if (failure && (SAMPLE_BYTES === Infinity || !failure.message.includes("without its seal")))
    throw new Error(describeFailure(failure));

  const least = await timed(async () => {
    for await (const block of wholeLines(read())) {
      for (const line of block.slice(0, -1).split("\n")) void [JSON.parse(line), hash("sha256", line, "hex")];
    }
  });
  printRate("Export", tally.events, exported);
  printRate(`Verify (${tally.pricesReplayed.toLocaleString("en")} prices replayed)`, tally.events, verified);
  console.log(
    `That is ${(verified.cpuMs / least.cpuMs).toFixed(1)} times the CPU of only parsing and hashing each line.`,
  );
  console.log(`Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1_024)} MB`);
}

const close = await openInstallation();
const folder = mkdtempSync(join(tmpdir(), "floorline-bench-"));
try {
  const heads = await readStreamHeads();
  const [largest] = heads.filter(({ productKey }) => productKey !== null).sort((a, b) => b.size - a.size);
  if (!largest) throw new Error("Set DATABASE_URL and FLOORLINE_DATA to an installation that has served quotes");
  console.log(
    `${heads.reduce((sum, { size }) => sum + size, 0).toLocaleString("en")} events in ${heads.length} streams`,
  );
  const unsigned = heads.reduce((sum, { size, signedSize }) => sum + size - signedSize, 0);
  if (unsigned > 10_000) printRate("Sign", unsigned, await timed(signCheckpoints));
  await timeSearches(largest);
  await timeVerification(largest.productKey, join(folder, "export.jsonl"));
} finally {
  await close();
  rmSync(folder, { recursive: true });
}
