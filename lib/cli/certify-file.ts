import { closeSync, openSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { certify } from "@/lib/certify/certify";
import { certifyOptionsSchema } from "@/lib/certify/options";
import type { CertificateReport } from "@/lib/certify/report";
import { toMajor } from "@/lib/engine/money";
import { formatCount, formatMoney, formatNumber, formatPercent } from "@/lib/format";
import type { LogFile } from "@/lib/logs/formats/sheet";
import { parsePolicyFile } from "@/lib/logs/policy-file";
import { readContexts } from "@/lib/logs/read-contexts";
import { readLog } from "@/lib/logs/read-log";
import { rejectedCsvHeader, rejectedCsvLines } from "@/lib/logs/rejected-csv";
import { describeCauses } from "@/lib/logs/rejections";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { withLogFile } from "@/lib/server/logs/log-file";
import type { CertifyFlags } from "./certify";

export async function certifyFile(path: string, flags: CertifyFlags): Promise<void> {
  const { delta, gamma, weightCap } = flags;
  const options = parseInput(certifyOptionsSchema, { delta, gamma, weightCap });
  const policy = parsePolicyFile(readFileSync(flags.policy));
  const inputs = [path, flags.policy, flags.recent ?? path];
  if (flags.rejected && inputs.some((input) => isSameFile(input, flags.rejected ?? "")))
    throw new Refusal("invalid", "--rejected names one of the files being read. Choose another name");

  let report: CertificateReport;
  const { table, header, rejected, blocker } = await withFile(path, (file) =>
    readLog(file, policy, { progress: (share) => showProgress(`Reading the log: ${Math.floor(share * 100)}%`) }),
  );
  if (flags.rejected) writeFileSync(flags.rejected, rejectedCsvHeader(header) + rejectedCsvLines(rejected.kept));
  const hint = flags.rejected ? "" : ". To list them, add --rejected FILE";
  if (blocker) throw new Refusal("invalid", blocker + hint);
  if (rejected.count > 0)
    console.error(`${formatCount(rejected.count, "row")} rejected (${describeCauses(rejected.causes)})${hint}`);

  const recent = flags.recent ? await withFile(flags.recent, (file) => readContexts(file, policy)) : undefined;
  try {
    showProgress(`Certifying ${formatCount(table.count, "row")}`);
    report = certify(table, policy, options, recent);
  } finally {
    showProgress("");
  }
  console.log(flags.json ? asJson(report, rejected.count) : asText(report, rejected.count));
}

function asJson({ rows, currency, method, ...report }: CertificateReport, rejected: number): string {
  const [estimate, radius, lowerBound] = [report.estimateMinor, report.radiusMinor, report.lowerBoundMinor].map(
    (minor) => toMajor(minor, currency),
  );
  return JSON.stringify({ rows: { used: rows.used, rejected }, estimate, radius, lowerBound, method });
}

function asText(report: CertificateReport, rejected: number): string {
  const { rows, propensities } = report;
  const money = (minor: number) => formatMoney(minor, report.currency, 2);
  const facts = [
    ["Estimate", money(report.estimateMinor)],
    ["Radius", money(report.radiusMinor)],
    ["Lower bound", money(report.lowerBoundMinor)],
    ["Method", report.method],
    ["Propensities", `${propensities.source}, Γ = ${propensities.gamma}`],
    ["Rows", `${formatNumber(rows.used)} used, ${formatNumber(rejected)} rejected`],
    ...(rows.laterOffers > 0 ? [["First offers", `${formatNumber(rows.firstOffers)}; the bound uses only these`]] : []),
    ["At the baseline", `${formatCount(rows.atBaseline, "offer")}, ${formatCount(rows.baselineSales, "sale")}`],
  ];
  return [
    `With ${formatPercent(1 - report.delta / 2, 3)} confidence, the baseline earns at least ${money(report.lowerBoundMinor)} an offer.`,
    "",
    ...facts.map(([label, value]) => `  ${label.padEnd(17)}${value}`),
    ...(report.checks.length > 0 ? ["", "Checked against the policy"] : []),
    ...report.checks.map(({ name, finding }) => `  ${name}: ${finding}`.replace(/\p{Cc}/gu, " ")),
  ].join("\n");
}

async function withFile<Result>(path: string, read: (file: LogFile) => Promise<Result>): Promise<Result> {
  const descriptor = openSync(path, "r");
  try {
    return await withLogFile(descriptor, read);
  } finally {
    closeSync(descriptor);
    showProgress("");
  }
}

function isSameFile(...paths: [string, string]): boolean {
  const [left, right] = paths.map((path) => statSync(path, { throwIfNoEntry: false }));
  return left !== undefined && left.ino === right?.ino && left.dev === right.dev;
}

let shown = "";

/** One line that rewrites itself, and only on a terminal. */
function showProgress(text: string): void {
  if (process.stderr.isTTY && text !== shown) process.stderr.write(`\r\x1b[K${(shown = text)}`);
}
