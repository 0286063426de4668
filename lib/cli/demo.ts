import type { Command } from "commander";

export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description("run a simulated installation, kept in .floorline-demo")
    .option("--fresh", "discard the earlier demo first", false)
    .option("--dev", "compile pages as they change", false)
    .action(async (options: { fresh: boolean; dev: boolean }) => (await import("./run-demo")).runDemo(options));
}
