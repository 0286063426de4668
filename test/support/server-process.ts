import { spawn } from "node:child_process";
import { once } from "node:events";
import { freePort } from "@/scripts/free-port";

export { freePort };

/** Runs `floorline start` (or `demo`) from the bundle, in a process group of its own, and waits until it answers. */
export async function spawnServer(env: Record<string, string>, args = ["start"], command = "dist/cli.js") {
  const port = env.PORT ?? String(await freePort());
  const child = spawn(process.execPath, [command, ...args], {
    env: { ...process.env, ...env, PORT: port },
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  const exited = once(child, "exit");
  let output = "";
  await new Promise<void>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk;
      if (process.env.TEST_SERVER_OUTPUT) process.stderr.write(chunk);
      if (output.includes("Floorline is running")) resolve();
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.once("close", () => reject(new Error(`The server ended:\n${output}`)));
  });
  return {
    url: `http://localhost:${port}`,
    pid: child.pid as number,
    output: () => output,
    /** Signals the server and its embedded database together, and gives the exit code. */
    async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
      if (child.exitCode === null && child.signalCode === null) process.kill(-(child.pid as number), signal);
      return (await exited)[0];
    },
  };
}
