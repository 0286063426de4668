import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** A loopback server that records what it is sent, and answers with `status`. */
export async function openReceiver() {
  const receiver = { status: 200, port: 0, url: "", received: [], close: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    receiver.received.push({ path: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(receiver.status, { location: "/elsewhere" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return Object.assign(receiver, { port, url: `http://127.0.0.1:${port}/hook?token=hidden` });
}
