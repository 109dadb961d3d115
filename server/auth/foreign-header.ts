import type { IncomingHttpHeaders } from "node:http";
import type { AuthSettings } from "./auth-settings";
import { isLoopback } from "./is-loopback";

/**
 * Why a request must be turned away, if it must. Any web page can send requests here: by a name of
 * its own that it points at this machine, which `Host` shows, or directly, which `Origin` shows.
 */
export function foreignHeader(
  { host = "", origin, ...headers }: IncomingHttpHeaders,
  { publicUrl, isOnLoopback }: AuthSettings,
): string | undefined {
  // A proxy may add the port or drop it.
  const name = host.replace(/:\d+$/, "").toLowerCase();
  // On a network, with no public address given, any of the machine's names may be in use.
  const isDirect = isLoopback(name) || (!publicUrl && !isOnLoopback);
  if (!isDirect && name !== publicUrl?.hostname)
    return "This Host is not allowed. If people should use this address, set NEARBOARD_PUBLIC_URL to it.";
  if (origin !== undefined && origin !== publicUrl?.origin && !(isDirect && origin === `http://${host}`))
    return "This Origin is not allowed. If people should use this address, set NEARBOARD_PUBLIC_URL to it.";
  // Images and scripts carry no Origin. Following a link is fine.
  const isEmbedded =
    ["cross-site", "same-site"].includes(String(headers["sec-fetch-site"])) && headers["sec-fetch-dest"] !== "document";
  return isEmbedded ? "Requests from other sites are not allowed." : undefined;
}
