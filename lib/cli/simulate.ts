import type { Command } from "commander";

export function addSimulateCommand(program: Command): void {
  program
    .command("simulate")
    .description("Measure a learner's regret on made-up markets, through the engine that serves. Needs no database")
    .option("--markets <file>", "a JSON list of markets (default: the seven benchmark markets)")
    .option("--market <name>", "run only this one")
    .option("--learner <kind>", "pooled or classic", "pooled")
    .option("--preset <name>", "classic's constants: practical or theory", "practical")
    .option("--seeds <count>", "runs to average", "3")
    .option("--cold", "give the learner no log", false)
    .option("--log-rows <n>", "rows in the log", "20000")
    .option("--rho <share>", "the share of the log that is randomized", "0.05")
    .option("--rounds <T>", "live quotes", "20000")
    .option("--delay <quotes>", "how many quotes later a refusal is known; sales are known at once", "0")
    .option("--gate <rule>", "off, reserve, or printed for the paper's rule", "off")
    .option("--beta <slack>", "the gate's β", "0.05")
    .option("--allowance <amount>", "the gate's B₁: least, suggested, or an amount of money", "least")
    .option("--drift <kind>", "none, parameter (θ moves) or context (the customers change)", "none")
    .option("--drift-size <share>", "how far, from 0 to 1", "0.25")
    .option("--drift-at <round>", "when (default: halfway)")
    .option("--json", "print the results as JSON", false)
    .action(async (flags: unknown) => (await import("./simulate-markets")).simulateMarkets(flags));
}
