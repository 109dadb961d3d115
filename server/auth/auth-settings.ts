import { Refusal } from "@/lib/refusal";
import { readConfig } from "../config";
import { type CompanySettings, readCompanySettings } from "./company-settings";
import { isLoopback } from "./is-loopback";
import { compileProxies, type IsProxy } from "./trace-caller";

const SHORTEST_SECRET = 12;

export interface AuthSettings {
  /** The shared password and token. */
  secrets: string[];
  company: CompanySettings | undefined;
  hasSignIn: boolean;
  publicUrl: URL | undefined;
  isOnLoopback: boolean;
  isNamedProxy: IsProxy;
}

/** Refuses any set-up in which others could reach the app without signing in. */
export function authSettings(host: string): AuthSettings {
  const { password, token, publicUrl: address, proxies } = readConfig();
  const secrets = Object.entries({ NEARBOARD_PASSWORD: password, NEARBOARD_TOKEN: token }).flatMap(([name, secret]) => {
    if (secret && secret.length < SHORTEST_SECRET)
      throw new Refusal(`${name} needs at least ${SHORTEST_SECRET} characters.`);
    return secret || [];
  });
  const publicUrl = address ? parseOrigin("NEARBOARD_PUBLIC_URL", address) : undefined;
  const [company, isOnLoopback] = [readCompanySettings(), isLoopback(host)];
  const hasSignIn = secrets.length > 0 || !!company;
  if (!hasSignIn && (address || !isOnLoopback)) {
    const cause = address ? "NEARBOARD_PUBLIC_URL is set" : `${host} is not a loopback address`;
    throw new Refusal(
      `${cause}, so others can reach Nearboard. Set NEARBOARD_PASSWORD or NEARBOARD_TOKEN, or set up company sign-in, first.`,
    );
  }
  if (company && !publicUrl && !isOnLoopback)
    throw new Refusal("Company sign-in needs NEARBOARD_PUBLIC_URL, to which the provider sends people back.");
  return { secrets, company, hasSignIn, publicUrl, isOnLoopback, isNamedProxy: compileProxies(proxies) };
}

export function parseOrigin(setting: string, address: string): URL {
  if (/^https?:\/\/[^/?#@]+\/?$/.test(address) && URL.canParse(address)) return new URL(address);
  throw new Refusal(`${setting} must be an address with no path, such as https://boards.example.com.`);
}
