import * as oidc from "openid-client";
import type { SignInFailure } from "@/lib/sign-in-failures";
import { log } from "../log";
import type { SignedIn } from "../team/people";
import type { CompanySettings } from "./company-settings";
import { isGoogle, isVerified, readIdentity } from "./read-identity";

const TIMEOUT_S = 10;

/** What the browser keeps while it is at the provider, which ties the answer to that browser. */
export type Attempt = Record<"state" | "nonce" | "verifier", string>;

export interface CompanySignIn {
  /** `isSwitch` asks the provider not to take the account that is signed in there. */
  begin(callback: URL, isSwitch: boolean): Promise<{ attempt: Attempt; location: string } | SignInFailure>;
  /** `callback` is the address that the provider has sent the browser back to, with its query. */
  finish(callback: URL, attempt: Attempt): Promise<SignedIn | SignInFailure>;
}

/** OpenID Connect's authorization code flow, with PKCE. */
export function createCompanySignIn(company: CompanySettings): CompanySignIn {
  const { issuer, clientId, clientSecret } = company;
  let discovered: Promise<oidc.Configuration> | undefined;

  /** Not at the start, so that links and scripts work while the provider is down. */
  function discover(): Promise<oidc.Configuration> {
    const execute = issuer.protocol === "http:" ? [oidc.allowInsecureRequests] : [];
    discovered ??= oidc.discovery(issuer, clientId, clientSecret, undefined, { execute, timeout: TIMEOUT_S });
    discovered.catch(() => {
      discovered = undefined;
    });
    return discovered;
  }

  async function begin(callback: URL, isSwitch: boolean): ReturnType<CompanySignIn["begin"]> {
    const attempt = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    const { href } = oidc.buildAuthorizationUrl(await discover(), {
      redirect_uri: callback.href,
      scope: "openid email profile",
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: "S256",
      ...(isSwitch && { prompt: isGoogle(company) ? "select_account" : "login" }),
    });
    return { attempt, location: href };
  }

  async function finish(callback: URL, { state, nonce, verifier }: Attempt): ReturnType<CompanySignIn["finish"]> {
    const config = await discover();
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await oidc.authorizationCodeGrant(config, callback, checks);
    // An expected nonce makes the library demand an ID token.
    const claims = tokens.claims() as oidc.IDToken;
    // In this flow a provider may give the address only at its userinfo endpoint.
    const isEnough = (claims.email && isVerified(claims)) || !config.serverMetadata().userinfo_endpoint;
    const given = isEnough ? claims : await oidc.fetchUserInfo(config, tokens.access_token, claims.sub);
    const identity = readIdentity(company, given);
    // Not in the audit log, which anyone with an account could otherwise fill.
    if (typeof identity === "string") log("sign-in refused", { email: String(given.email), why: identity });
    return identity;
  }

  return {
    begin: (callback, isSwitch) =>
      begin(callback, isSwitch).catch((error) =>
        explain(error, `Check that ${issuer.href} is the issuer, and can be reached.`),
      ),
    finish: (callback, attempt) =>
      finish(callback, attempt).catch((error) => explain(error, "Check the client's id and secret.")),
  };
}

function explain(error: Error & { error?: string; cause?: { code?: string } }, advice: string): SignInFailure {
  if (error.error === "access_denied") return "declined";
  // The error's other fields can hold tokens.
  const details = [error.message, error.error, error.cause?.code].filter(Boolean).join(": ");
  console.error(`Company sign-in failed: ${JSON.stringify(details)}. ${advice}`);
  return "provider";
}
