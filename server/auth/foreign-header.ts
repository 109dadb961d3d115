import type { IncomingHttpHeaders } from "node:http";
import { type AuthSettings, isLoopback } from "./auth-settings";

/**
 * Why a request must be turned away, if it must. Any web page can send requests here: by a name of
 * its own that it points at this machine, which `Host` shows, or directly, which `Origin` shows.
 */
export function foreignHeader(
  { host = "", origin, ...headers }: IncomingHttpHeaders,
  { publicUrl, isOnLoopback }: AuthSettings,
): string | undefined {
  // On a network, with no public address given, any of the machine's names may be in use.
  const isOurs = isLoopback(host.replace(/:\d+$/, "")) || (publicUrl ? host === publicUrl.host : !isOnLoopback);
  if (!isOurs) return "This Host is not allowed.";
  if (origin !== undefined && origin !== `http://${host}` && origin !== publicUrl?.origin)
    return "This Origin is not allowed.";
  // Images and scripts carry no Origin. Following a link is fine.
  const isEmbedded =
    ["cross-site", "same-site"].includes(String(headers["sec-fetch-site"])) && headers["sec-fetch-dest"] !== "document";
  return isEmbedded ? "Requests from other sites are not allowed." : undefined;
}
