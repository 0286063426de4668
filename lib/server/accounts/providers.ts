import type { Provider } from "next-auth/providers/index";
import credentials from "next-auth/providers/credentials";
import type { OAuthConfig } from "next-auth/providers/oauth";
import { isRefusal } from "@/lib/refusal";
import { config } from "../config";
import { logger } from "../logger";
import { checkPassword } from "./check-password";

export interface OidcClaims {
  sub: string;
  email?: string;
  email_verified?: boolean | string;
}

/** next-auth puts an error's message in the browser's address bar, so only a code may escape. */
export async function withErrorCode<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    if (!isRefusal(error)) logger().error({ error }, "Sign-in failed");
    throw new Error(isRefusal(error) ? "Throttled" : "Unavailable", { cause: error });
  }
}

function passwordProvider(): Provider {
  return credentials({
    credentials: { email: {}, password: {} },
    authorize(given, { headers }) {
      // The last entry is the one that the trusted proxy, or this server, wrote.
      const address = String(headers?.["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
      return withErrorCode(checkPassword({ email: String(given?.email), password: String(given?.password), address }));
    },
  });
}

function oidcProvider({
  issuer,
  name,
  clientId,
  clientSecret,
}: NonNullable<ReturnType<typeof config>["oidc"]>): OAuthConfig<OidcClaims> {
  return {
    id: "oidc",
    type: "oauth",
    name,
    clientId,
    clientSecret,
    wellKnown: `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
    authorization: { params: { scope: "openid email" } },
    checks: ["pkce", "state", "nonce"],
    idToken: true,
    userinfo: {
      // In the code flow a provider may leave the address out of the ID token (OpenID Connect Core, section 5.4).
      async request({ client, tokens }) {
        const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        return tokenSet.claims().email_verified === undefined ? client.userinfo(tokenSet) : tokenSet.claims();
      },
    },
    profile: ({ sub }) => ({ id: sub }),
  };
}

export function providers(): Provider[] {
  const { oidc } = config();
  return oidc ? [passwordProvider(), oidcProvider(oidc)] : [passwordProvider()];
}
