import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { Refusal } from "@/lib/refusal";
import { config } from "../config";
import type { Actor } from "./actor";
import { authenticateKey } from "./authenticate-key";
import { readSession } from "./sessions";

const BEARER = /^bearer +(\S+)$/i;
const HOW = "Send an API key as `Authorization: Bearer KEY`";

/** The API key or signed-in person behind an API request. */
export async function authenticateRequest({ headers, method }: IncomingMessage): Promise<Actor> {
  const key = BEARER.exec(headers.authorization ?? "")?.[1];
  if (key) {
    const actor = await authenticateKey(key);
    if (!actor) throw new Refusal("unauthenticated", "This API key is unknown or has been revoked");
    return actor;
  }
  const session = await readSession(headers.cookie);
  if (!session) throw new Refusal("unauthenticated", HOW);
  // A browser attaches the cookie whichever site made the request, and only the Origin header says which did.
  if (method !== "GET" && !isOwnOrigin(headers))
    throw new Refusal("forbidden", `A signed-in browser may make changes only from ${config().publicUrl}`);
  return session.actor;
}

/** Without HTTPS the site may go by several names, as localhost and 127.0.0.1 do. */
function isOwnOrigin({ origin, host }: IncomingHttpHeaders): boolean {
  const { publicUrl } = config();
  return origin === publicUrl || (publicUrl.startsWith("http:") && origin === `http://${host}`);
}
