import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { measureUpload } from "./importing/measure-upload";
import { BENCH_POLICY, writeLog } from "./importing/write-log";

// From CSV to certificate. For the tenfold check: npm run bench:import -- --rows 1000000,10000000
const { values } = parseArgs({
  options: { rows: { type: "string", default: "1000000" }, by: { type: "string", default: "cli,postgres,embedded" } },
});
const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

const directory = mkdtempSync(join(tmpdir(), "floorline-bench-"));
const [logPath, policyPath] = [join(directory, "log.csv"), join(directory, "policy.json")];
writeFileSync(policyPath, JSON.stringify(BENCH_POLICY));

function measureCommand(rows: number) {
  const startMs = performance.now();
  const args = ["--import", REPORT_USAGE, "dist/cli.js", "certify", logPath, "--policy", policyPath, "--json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  if (status !== 0 || JSON.parse(stdout).rows.used !== rows) throw new Error(stdout + stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  return { seconds: (performance.now() - startMs) / 1_000, cpuSeconds, peakMb: maxRSS * 1.024e-3 };
}

const results: Record<string, Record<string, number>> = {};
const firstSeconds = new Map<string, number>();
try {
  for (const rows of values.rows.split(",").map(Number)) {
    const fileMb = writeLog(logPath, rows, Date.now()) / 1e6;
    for (const way of values.by.split(",")) {
      const measured =
        way === "postgres" || way === "embedded" ? await measureUpload(logPath, way) : measureCommand(rows);
      const first = firstSeconds.get(way) ?? measured.seconds;
      firstSeconds.set(way, first);
      const figures = Object.entries({ fileMb, ...measured, timesFirst: measured.seconds / first });
      results[`${rows} rows, ${way}`] = Object.fromEntries(
        figures.map(([name, value]) => [name, Number(value.toFixed(1))]),
      );
    }
  }
} finally {
  rmSync(directory, { recursive: true });
  console.table(results);
}
