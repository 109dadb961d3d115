import { Refusal } from "@/lib/refusal";
import { readConfig } from "../config";

const SHORTEST_SECRET = 12;

export interface AuthSettings {
  /** The password and the token. With neither, nobody signs in. */
  secrets: string[];
  publicUrl: URL | undefined;
  isOnLoopback: boolean;
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(hostname);
}

/** Refuses any set-up in which others could reach the app without signing in. */
export function authSettings(host: string): AuthSettings {
  const { password, token, publicUrl: address } = readConfig();
  const secrets = Object.entries({ NEARBOARD_PASSWORD: password, NEARBOARD_TOKEN: token }).flatMap(([name, secret]) => {
    if (secret && secret.length < SHORTEST_SECRET)
      throw new Refusal(`${name} needs at least ${SHORTEST_SECRET} characters.`);
    return secret || [];
  });
  const publicUrl = address ? parseOrigin("NEARBOARD_PUBLIC_URL", address) : undefined;
  if (secrets.length === 0 && (address || !isLoopback(host))) {
    const cause = address ? "NEARBOARD_PUBLIC_URL is set" : `${host} is not a loopback address`;
    throw new Refusal(`${cause}, so others can reach Nearboard. Set NEARBOARD_PASSWORD or NEARBOARD_TOKEN first.`);
  }
  return { secrets, publicUrl, isOnLoopback: isLoopback(host) };
}

export function parseOrigin(setting: string, address: string): URL {
  if (/^https?:\/\/[^/?#@]+\/?$/.test(address) && URL.canParse(address)) return new URL(address);
  throw new Refusal(`${setting} must be an address with no path, such as https://boards.example.com.`);
}
