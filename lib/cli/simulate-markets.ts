import { readFile } from "node:fs/promises";
import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { BENCHMARK_MARKETS, EXAMPLE_MARKETS } from "@/lib/simulate/example-markets";
import { marketSchema, marketUnit, type Market } from "@/lib/simulate/market";
import { marketWorld } from "@/lib/simulate/market-world";
import type { Protocol } from "@/lib/simulate/protocol";
import { scoreMarket, type Score } from "@/lib/simulate/score-market";
import { GATE_RULES } from "@/lib/simulate/simulated-terms";

const number = z.coerce.number({ error: "Expected a number" });
const flagsSchema = z.object({
  markets: z.string().optional(),
  market: z.string().optional(),
  learner: z.enum(["pooled", "classic"]),
  preset: z.enum(["practical", "theory"]),
  seeds: number.int().min(1).max(10_000),
  cold: z.boolean(),
  logRows: number.int().min(0).max(5_000_000),
  rho: number.min(0).max(1),
  rounds: number.int().min(1).max(10_000_000),
  delay: number.int().min(0).max(1_000_000),
  gate: z.enum(GATE_RULES),
  beta: number.gt(0).lt(1),
  allowance: z.union([z.enum(["least", "suggested"]), number.min(0)], "Expected least, suggested or an amount"),
  drift: z.enum(["none", "parameter", "context"]),
  driftSize: number.min(0).max(1),
  driftAt: number.int().min(0).optional(),
  json: z.boolean(),
});
type Flags = z.infer<typeof flagsSchema>;

export async function simulateMarkets(given: unknown): Promise<void> {
  const flags = parseFlags(given);
  const markets = await chooseMarkets(flags);
  const total = markets.length * flags.seeds;
  let done = 0;
  const show = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  const results = markets.map((market) => {
    const report = () => show(`${market.name}: ${done} of ${total} runs done`);
    const { drift: kind, driftSize: size, driftAt: atRound = flags.rounds / 2 } = flags;
    const world = marketWorld(market, kind === "none" ? undefined : { kind, size, atRound });
    report();
    return {
      market: market.name,
      ...scoreMarket(world, protocolFor(flags, market), flags.seeds, () => void (done++, report())),
    };
  });
  show("");
  console.log(flags.json ? JSON.stringify(results, null, 2) : asTable(results));
}

function parseFlags(given: unknown): Flags {
  const parsed = flagsSchema.safeParse(given);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new Refusal(
    "invalid",
    `--${String(path[0]).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}: ${message}`,
  );
}

async function chooseMarkets({ markets: file, market: name }: Flags): Promise<Market[]> {
  const builtIn = name === undefined ? BENCHMARK_MARKETS : EXAMPLE_MARKETS;
  const markets = file === undefined ? builtIn : await readMarkets(file);
  const chosen = markets.filter((market) => name === undefined || market.name === name);
  if (chosen.length > 0) return chosen;
  throw new Refusal(
    "invalid",
    `There is no market called "${name}". Choose from ${markets.map((market) => market.name).join(", ")}`,
  );
}

async function readMarkets(file: string): Promise<Market[]> {
  const text = new TextDecoder().decode(await readFile(file));
  try {
    return parseInput(z.object({ markets: z.array(marketSchema).min(1) }), { markets: JSON.parse(text) }).markets;
  } catch (error) {
    throw error instanceof SyntaxError ? new Refusal("malformed", `${file} is not JSON: ${error.message}`) : error;
  }
}

function protocolFor(flags: Flags, market: Market): Protocol {
  const { logRows, rounds, delay, cold, gate: rule, beta } = flags;
  const allowance = typeof flags.allowance === "number" ? flags.allowance * marketUnit(market) : flags.allowance;
  return {
    learner: flags.learner === "classic" ? { kind: "classic", preset: flags.preset } : { kind: "pooled" },
    logRows,
    randomShare: flags.rho,
    rounds,
    delay,
    cold,
    gate: rule === "off" ? undefined : { rule, beta, allowance },
  };
}

const COLUMNS: [keyof Score, string, number][] = [
  ["regretPercent", "Regret %", 2],
  ["baselineRegretPercent", "Baseline's %", 2],
  ["liftPercent", "Lift %", 1],
  ["randomizedPrices", "Random prices", 0],
  ["forcedPercent", "Forced %", 1],
  ["brokenFloors", "Broken floors", 0],
];

function asTable(results: (Score & { market: string })[]): string {
  const columns = COLUMNS.filter(([key]) => key in results[0]);
  const width = Math.max(6, ...results.map(({ market }) => market.length));
  const line = (name: string, cells: string[]) => name.padEnd(width) + cells.map((cell) => cell.padStart(15)).join("");
  return [
    line(
      "Market",
      columns.map(([, title]) => title),
    ),
    ...results.map((result) =>
      line(
        result.market,
        columns.map(([key, , digits]) => result[key]?.toFixed(digits) ?? "—"),
      ),
    ),
  ].join("\n");
}
