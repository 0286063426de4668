import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { secretFor } from "../secrets";

const keyFor = (purpose: string) => Buffer.from(secretFor(purpose), "hex");

/** In the form that Standard Webhooks libraries take. It is derived, so the database never holds it. */
export function signingSecret(webhookId: string): string {
  return `whsec_${keyFor(`webhook:${webhookId}`).toString("base64")}`;
}

export function sealUrl(url: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", keyFor("webhook-urls"), nonce);
  const sealed = Buffer.concat([cipher.update(url), cipher.final()]);
  return [nonce, sealed, cipher.getAuthTag()].map((part) => part.toString("base64")).join(".");
}

export function unsealUrl(text: string): URL {
  const [nonce, sealed, tag] = text.split(".").map((part) => Buffer.from(part, "base64"));
  const decipher = createDecipheriv("aes-256-gcm", keyFor("webhook-urls"), nonce).setAuthTag(tag);
  return new URL(Buffer.concat([decipher.update(sealed), decipher.final()]).toString());
}
