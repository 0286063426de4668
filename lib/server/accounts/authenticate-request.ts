import type { IncomingMessage } from "node:http";
import { Refusal } from "@/lib/refusal";
import type { Actor } from "./actor";

/** The API key or signed-in person behind an API request. */
export async function authenticateRequest(_request: IncomingMessage): Promise<Actor> {
  throw new Refusal("unauthenticated", "Send an API key as `Authorization: Bearer KEY`");
}
