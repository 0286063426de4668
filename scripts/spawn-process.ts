import { spawn } from "node:child_process";
import { once } from "node:events";
import { freePort } from "./free-port";

/** Runs a Node program on a free PORT, in a process group of its own, and waits until it prints `ready`. */
export async function spawnProcess(args: string[], env: Record<string, string>, ready: string, cwd?: string) {
  const port = env.PORT ?? String(await freePort());
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...env, PORT: port },
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
    cwd,
  });
  const pid = child.pid as number;
  const exited = once(child, "exit");
  const signalGroup = (signal: NodeJS.Signals) =>
    child.exitCode === null && child.signalCode === null && process.kill(-pid, signal);
  const abandon = () => signalGroup("SIGKILL");
  process.once("exit", abandon);
  void exited.then(() => process.off("exit", abandon));

  let output = "";
  await new Promise<void>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk;
      if (process.env.TEST_SERVER_OUTPUT) process.stderr.write(chunk);
      if (output.includes(ready)) resolve();
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.once("close", () => reject(new Error(`The server ended:\n${output}`)));
  });
  return {
    url: `http://localhost:${port}`,
    pid,
    output: () => output,
    /** Signals the program and its children together, and gives the exit code. */
    async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
      signalGroup(signal);
      return (await exited)[0];
    },
  };
}

/** `floorline start`, or another of its commands that serves, from the bundle. */
export function spawnServer(env: Record<string, string>, args = ["start"], command = "dist/cli.js", cwd?: string) {
  return spawnProcess([command, ...args], env, "Floorline is running", cwd);
}
