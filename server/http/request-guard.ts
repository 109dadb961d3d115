import type { IncomingHttpHeaders } from "node:http";

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(hostname);
}

/**
 * Why a request must be turned away, if it must. Any web page can send requests to loopback: by a
 * name of its own that it points there, which `Host` shows, or directly, which `Origin` shows.
 */
export function foreignHeader({ host = "", origin, ...headers }: IncomingHttpHeaders): string | undefined {
  if (!isLoopback(host.replace(/:\d+$/, ""))) return "This Host is not allowed.";
  if (origin !== undefined && origin !== `http://${host}`) return "This Origin is not allowed.";
  // Images and scripts carry no Origin. Following a link is fine.
  const isEmbedded =
    ["cross-site", "same-site"].includes(String(headers["sec-fetch-site"])) && headers["sec-fetch-dest"] !== "document";
  return isEmbedded ? "Requests from other sites are not allowed." : undefined;
}
