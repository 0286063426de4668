import type { NextAuthOptions } from "next-auth";
import credentials from "next-auth/providers/credentials";
import { isRefusal } from "@/lib/refusal";
import { logger } from "../logger";
import { secretFor } from "../secrets";
import { checkPassword } from "./check-password";
import { endSession, SESSION_MS, sessionCookie, startSession } from "./sessions";

const passwordProvider = () =>
  credentials({
    credentials: { email: {}, password: {} },
    async authorize(given, { headers }) {
      // The last entry is the one that our own proxy, or the server itself, wrote.
      const address = String(headers?.["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
      try {
        return await checkPassword({ email: String(given?.email), password: String(given?.password), address });
      } catch (error) {
        // next-auth shows the message to the browser.
        if (!isRefusal(error)) logger().error({ error }, "Sign-in failed");
        throw new Error(isRefusal(error) ? "Throttled" : "Unavailable", { cause: error });
      }
    },
  });

/** The cookie holds only the id of a session row. Who that is, and their roles, are read afresh for each request. */
export function authOptions(): NextAuthOptions {
  return {
    secret: secretFor("session"),
    session: { strategy: "jwt", maxAge: SESSION_MS / 1_000 },
    cookies: { sessionToken: sessionCookie() },
    pages: { signIn: "/sign-in", error: "/sign-in", signOut: "/" },
    providers: [passwordProvider()],
    callbacks: {
      jwt: async ({ token, user }) => (user ? { sub: await startSession(user.id) } : token),
    },
    events: { signOut: ({ token }) => endSession(token?.sub ?? "") },
  };
}
