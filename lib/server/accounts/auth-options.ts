import type { NextAuthOptions } from "next-auth";
import { config } from "../config";
import { logger } from "../logger";
import { secretFor } from "../secrets";
import { matchIdentity } from "./match-identity";
import { providers, withErrorCode, type OidcClaims } from "./providers";
import { endSession, SESSION_MS, sessionCookie, startSession } from "./sessions";

function matchClaims(profile: unknown) {
  const { sub, email, email_verified } = profile as OidcClaims;
  const issuer = config().oidc?.issuer.replace(/\/$/, "") ?? "";
  return withErrorCode(
    matchIdentity({ issuer, subject: sub, email, emailVerified: String(email_verified) === "true" }),
  );
}

/** The cookie holds only the id of a session row. Who that is, and their roles, are read afresh for each request. */
export function authOptions(): NextAuthOptions {
  return {
    secret: secretFor("session"),
    session: { strategy: "jwt", maxAge: SESSION_MS / 1_000 },
    cookies: { sessionToken: sessionCookie() },
    pages: { signIn: "/sign-in", error: "/sign-in", signOut: "/" },
    providers: providers(),
    callbacks: {
      async signIn({ account, profile }) {
        if (account?.type === "credentials") return true;
        const match = await matchClaims(profile);
        return "id" in match || `${config().publicUrl}/sign-in?error=${match.error}`;
      },
      async jwt({ token, user, account, profile }) {
        if (!account) return token;
        const match = account.type === "credentials" ? user : await matchClaims(profile);
        return "id" in match ? { sub: await startSession(match.id) } : {};
      },
    },
    events: { signOut: ({ token }) => endSession(token?.sub ?? "") },
    // The default logger prints a provider's whole answer.
    logger: {
      error: (code, detail) =>
        logger().warn({ code, error: "error" in detail ? detail.error : detail }, "Sign-in failed"),
      warn: (code) => logger().warn({ code }, "Sign-in is misconfigured"),
    },
  };
}
