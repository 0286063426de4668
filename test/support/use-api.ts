import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll } from "vitest";
import { handleApiRequest } from "@/lib/server/api/handle-request";

/** Serves the API of the installation that this test file has open. */
export function useApi() {
  const server = createServer(handleApiRequest);
  const api = { url: "", call: (key, method, path, body?) => callApi(api.url, key, method, path, body) };
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    api.url = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => {
    server.close().closeAllConnections();
  });
  return api;
}

export async function callApi(url: string, key: string | null, method: string, path: string, body?: unknown) {
  const response = await fetch(url + path, {
    method,
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  const isJson = /[/+]json$/.test(response.headers.get("content-type") ?? "");
  return {
    status: response.status,
    headers: response.headers,
    body: await (isJson ? response.json() : response.text()),
  };
}
