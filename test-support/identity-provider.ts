import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const CLIENT = { client_id: "nearboard", client_secret: "the client's secret + more" };
const FORM = `<!doctype html><title>Provider</title><form method="post">
  <label>Account <input name="account"></label><button>Continue</button><button name="cancel">Cancel</button></form>`;

/**
 * A real OpenID Connect provider on loopback, with synthetic accounts. An account is a verified email address, or its
 * claims as JSON. It serves once `register` has told it the app's address.
 */
export async function startIdentityProvider() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const readClaims = (account) =>
    account.startsWith("{") ? JSON.parse(account) : { email: account, email_verified: true };

  function register(appUrl, options = {}) {
    const provider = new Provider(url, {
      clients: [
        { ...CLIENT, redirect_uris: [`${appUrl}/sign-in/callback`], token_endpoint_auth_method: "client_secret_post" },
      ],
      claims: { email: ["email", "email_verified", "xms_edov"], profile: ["name"] },
      findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ ...readClaims(sub), sub }) }),
      pkce: { required: () => true },
      // Its own forms load fonts from another site.
      features: { devInteractions: { enabled: false } },
      cookies: { keys: ["synthetic"] },
      ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
      ...options,
    });
    const answer = provider.callback();
    async function interact(request, response) {
      if (request.method === "GET") return response.setHeader("content-type", "text/html").end(FORM);
      const form = new URLSearchParams(await text(request));
      if (form.has("cancel")) return provider.interactionFinished(request, response, { error: "access_denied" });
      const grant = new provider.Grant({ accountId: form.get("account"), clientId: CLIENT.client_id });
      grant.addOIDCScope("openid email profile");
      const result = { login: { accountId: form.get("account") }, consent: { grantId: await grant.save() } };
      return provider.interactionFinished(request, response, result);
    }
    server
      .removeAllListeners("request")
      .on("request", (request, response) =>
        request.url.startsWith("/interaction/") ? interact(request, response) : answer(request, response),
      );
  }
  server.on("request", (_request, response) => response.writeHead(503).end());

  const settings = {
    NEARBOARD_OIDC_ISSUER: url,
    NEARBOARD_OIDC_CLIENT_ID: CLIENT.client_id,
    NEARBOARD_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    NEARBOARD_ADMINS: "Admin@example.com",
    NEARBOARD_PEOPLE: "example.com, freelancer@example.net",
  };
  return { url, settings, register, close: () => void server.close().closeAllConnections() };
}
