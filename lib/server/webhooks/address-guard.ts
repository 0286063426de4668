import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Refusal } from "@/lib/refusal";
import { config } from "../config";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** False for loopback, private, link-local and reserved ranges, and for IPv6 forms that can carry an IPv4 address. */
export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

const privateRefusal = () =>
  new Refusal(
    "invalid",
    "This is a private address. An operator can allow those with FLOORLINE_PRIVATE_WEBHOOKS=true",
    "url",
  );

/** A connection to a literal address makes no look-up, so the guard on look-ups would never see it. */
export function refusePrivateLiteral(url: URL): void {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (!config().privateWebhooks && ipaddr.isValid(host) && !isPublicAddress(host)) throw privateRefusal();
}

/** Checks the very addresses that the socket will use, so a name cannot pass a check and then resolve elsewhere. */
export const guardedLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, options, (error, found, family) => {
    if (error || config().privateWebhooks) return callback(error, found, family);
    const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
    callback(addresses.every(isPublicAddress) ? null : privateRefusal(), found, family);
  });
};
