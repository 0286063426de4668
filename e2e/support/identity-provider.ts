import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

export const OIDC_CLIENT = { client_id: "floorline", client_secret: "a secret for this test only" };

/** A real OpenID provider on loopback. It signs in whoever `state.person` is, without asking. */
export function identityProvider(port: number, siteUrl: string) {
  const issuer = `http://127.0.0.1:${port}`;
  const state = { person: { sub: "", email: "", email_verified: true } };
  const provider = new Provider(issuer, {
    clients: [{ ...OIDC_CLIENT, redirect_uris: [`${siteUrl}/api/auth/callback/oidc`] }],
    claims: { email: ["email", "email_verified"] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    findAccount: (_context, accountId) => ({ accountId, claims: () => state.person }),
  });
  const handleProtocol = provider.callback();
  const server = createServer(async (request, response) => {
    if (!request.url!.startsWith("/interaction/")) return handleProtocol(request, response);
    const accountId = state.person.sub;
    const grant = new provider.Grant({ accountId, clientId: OIDC_CLIENT.client_id });
    grant.addOIDCScope("openid email");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return {
    issuer,
    state,
    start: () => once(server.listen(port, "127.0.0.1"), "listening"),
    stop: () => server.close().closeAllConnections(),
  };
}
