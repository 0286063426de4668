import { createReadStream, readFileSync } from "node:fs";
import { formatCount, formatNumber } from "@/lib/format";
import { splitCheckpoints } from "@/lib/ledger/checkpoint";
import { describeFailure, describeTally, type Report } from "@/lib/verify/report";
import { verifyExport } from "@/lib/verify/verify-export";

export async function verifyFile(
  file: string,
  options: { key: string; since: string[]; json: boolean },
): Promise<void> {
  const key = readFileSync(options.key, "utf8").trim();
  const since = options.since.flatMap((name) => splitCheckpoints(readFileSync(name, "utf8")));
  const report = await verifyExport(createReadStream(file, { encoding: "utf8", highWaterMark: 1 << 18 }), {
    key,
    since,
  });

  if (options.json) console.log(JSON.stringify(report));
  else if (report.ok) console.log(summary(report, key));
  if (!report.failure) return;
  console.error(`Verification failed. ${printable(describeFailure(report.failure))}.`);
  process.exitCode = 1;
}

function summary({ tally, streams, currentKey }: Report, key: string): string {
  const { checked, unchecked } = describeTally(tally);
  const table = (rows: [string, number][]) =>
    rows.map(([label, count]) => `  ${label.padEnd(40)}${formatNumber(count).padStart(12)}`);
  const streamLines = streams.map(({ id, product, size, brokenPromises }) => {
    const broken =
      brokenPromises > 0 ? `; revenue fell below the floor in ${formatCount(brokenPromises, "promise")}` : "";
    return `  Stream ${id} (${printable(product ?? "governance")}): ${formatCount(size, "event")}${broken}`;
  });
  return [
    "Verified: the export is complete and signed, and it replays.",
    ...streamLines,
    "Checked",
    ...table(checked),
    "Could not be checked",
    ...table(unchecked),
    ...(tally.olderCheckpoints === 0
      ? ["To rule out a rewritten history, pass a checkpoint that you kept as --since."]
      : []),
    ...(currentKey === key ? [] : [`Your key has handed over to ${currentKey}`]),
  ].join("\n");
}

/** An export is not trusted, so none of its text may steer the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}
