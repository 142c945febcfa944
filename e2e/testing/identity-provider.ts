import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

/**
 * A real OpenID provider on loopback, with a bare login form. `accounts` maps subjects to their claims,
 * by where each is given: `id_token` or `userinfo`.
 */
export async function startIdentityProvider(consoleUrl, accounts) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://localhost:${server.address().port}`;
  const client = { client_id: "procura", client_secret: "a-client-secret-for-tests" };
  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [`${consoleUrl}/api/auth/callback/oidc-main`] }],
    claims: { email: ["email", "email_verified", "xms_edov"] },
    conformIdTokenClaims: false,
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    findAccount: (_context, sub) => ({ accountId: sub, claims: (use) => ({ sub, ...accounts[sub][use] }) }),
  });
  const endpoints = provider.callback();

  server.on("request", async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (!pathname.startsWith("/interaction/")) return endpoints(request, response);
    const accountId = searchParams.get("account");
    if (!accountId) {
      return response
        .setHeader("content-type", "text/html")
        .end('<form><input name="account" aria-label="Account"></form>');
    }
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope("openid email");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });

  return {
    env: {
      PROCURA_OIDC_ISSUER: issuer,
      PROCURA_OIDC_CLIENT_ID: client.client_id,
      PROCURA_OIDC_CLIENT_SECRET: client.client_secret,
      PROCURA_OIDC_NAME: "Example ID",
    },
    stop: () => server.close().closeAllConnections(),
  };
}
