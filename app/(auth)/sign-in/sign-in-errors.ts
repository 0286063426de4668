const MESSAGES = new Map([
  ["CredentialsSignin", "That email and password do not match an account"],
  ["Throttled", "Too many attempts. Try again in 15 minutes"],
  ["NotInvited", "Your identity provider knows you, but you have no account here. Ask an admin to invite you"],
  ["Unverified", "Your identity provider did not confirm your email address"],
  ["OAuthSignin", "The identity provider could not be reached. The server's log has the cause"],
  ["OAuthCallback", "The identity provider did not sign you in. Try again"],
]);

/** The URL carries only a code, so that a crafted link cannot put words on the page. */
export function signInError(code: string): string {
  return MESSAGES.get(code) ?? "Sign-in did not finish. Try again";
}
