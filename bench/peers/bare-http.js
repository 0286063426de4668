import { createServer } from "node:http";

// The ceiling for any Node server: it parses the request and answers JSON of a quote's size, and does nothing else.
const server = createServer((request, response) => {
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    const { product, requestId } = JSON.parse(Buffer.concat(chunks).toString());
    const body = JSON.stringify({
      id: requestId,
      product,
      priceMinor: 3000,
      price: 30,
      currency: "USD",
      baselineMinor: 3000,
      reason: "holdout",
      personalised: false,
      notice: null,
      expiresAt: "2030-01-01T00:00:00.000Z",
    });
    response
      .writeHead(200, { "Content-Type": "application/json", "Content-Length": Buffer.byteLength(body) })
      .end(body);
  });
});
server.listen(Number(process.env.PORT), "127.0.0.1", () => console.log("Ready"));
