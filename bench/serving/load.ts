import { randomUUID } from "node:crypto";
import autocannon from "autocannon";

export const CONNECTIONS = 64;

export interface Load {
  url: string;
  key: string;
  product: string;
  /** Quotes in each request. Above 1, the body is a batch. */
  size: number;
  seconds: number;
  connections?: number;
}

const feature = () => Math.round(Math.random() * 2_000 - 1_000) / 1_000;

/** Every quote is for a new customer with new features and random ids, so nothing is answered from a stored one. */
function quoteRequest(product: string): string {
  const features = `{"x1":${feature()},"x2":${feature()},"x3":${feature()},"x4":${feature()}}`;
  return `{"requestId":"${randomUUID()}","product":"${product}","customerId":"${randomUUID()}","features":${features}}`;
}

/** Any answer but a 200 fails the benchmark. */
export async function measure({ url, key, product, size, seconds, connections = CONNECTIONS }: Load) {
  const batch = () => `{"quotes":[${Array.from({ length: size }, () => quoteRequest(product)).join()}]}`;
  const result = await autocannon({
    url,
    connections,
    duration: seconds,
    timeout: 30,
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${key}` },
    requests: [
      { setupRequest: (request) => Object.assign(request, { body: size === 1 ? quoteRequest(product) : batch() }) },
    ],
  });
  if (result.non2xx + result.errors > 0)
    throw new Error(`${url}: ${result.non2xx} refusals and ${result.errors} errors`);
  return { perSecond: Math.round((result["2xx"] * size) / result.duration), p99Ms: result.latency.p99 };
}

const SECONDS = Number(process.env.BENCH_SECONDS ?? 15);

export async function warmAndMeasure(load: Omit<Load, "seconds">) {
  await measure({ ...load, seconds: SECONDS / 3 });
  return measure({ ...load, seconds: SECONDS });
}
