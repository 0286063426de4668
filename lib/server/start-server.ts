import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { HOUR_MS } from "@/lib/durations";
import { Refusal } from "@/lib/refusal";
import { handleApiRequest, isApiRequest } from "./api/handle-request";
import { config, packageRoot } from "./config";
import { startBackground } from "./jobs/start-background";
import { secretFor } from "./secrets";

const DRAIN_MS = 20_000;
const UPLOAD_TIMEOUT_MS = HOUR_MS;
/** Longer than the minute that most proxies keep an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 75_000;

/** Serves the API and the pages of an open installation, and runs its background work. Returns how to drain it. */
export async function startServer(options: { dev: boolean }): Promise<() => Promise<void>> {
  const { host, port } = config();
  const server = createServer({ requestTimeout: UPLOAD_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS });
  const handlePage = await preparePages(server, options.dev);
  let draining = false;
  server.on("request", (request, response) => {
    if (draining) response.setHeader("Connection", "close");
    if (isApiRequest(request.url ?? "")) return void handleApiRequest(request, response);
    // Sign-in is throttled by this header, so a caller's own value counts only behind a trusted proxy.
    if (!config().trustProxy) request.headers["x-forwarded-for"] = request.socket.remoteAddress;
    handlePage(request, response);
  });
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "it is in use. Set PORT to another" : error.message;
    throw new Refusal("unavailable", `Cannot listen on ${host} port ${port}: ${cause}`);
  });
  const stopBackground = startBackground();

  return async () => {
    draining = true;
    const closed = once(server.close(), "close");
    const sweep = setInterval(() => server.closeIdleConnections(), 100);
    // A job that outlasts this is taken over after the next start.
    await Promise.race([Promise.all([closed, stopBackground()]), sleep(DRAIN_MS, null, { ref: false })]);
    clearInterval(sweep);
    server.closeAllConnections();
  };
}

async function preparePages(httpServer: Server, dev: boolean): Promise<RequestListener> {
  const { publicUrl, port } = config();
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
    NEXTAUTH_URL: publicUrl,
    NEXTAUTH_SECRET: secretFor("session"),
  });
  const { default: next } = await import("next");
  const pages = next({ dev, dir: packageRoot(), httpServer, hostname: "localhost", port, quiet: !dev });
  await pages.prepare();
  return pages.getRequestHandler();
}
