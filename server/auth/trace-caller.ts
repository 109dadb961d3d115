import type { IncomingMessage } from "node:http";
import proxyAddr from "proxy-addr";
import { Refusal } from "@/lib/refusal";

export type IsProxy = (address: string) => boolean;

export function compileProxies(ranges: string[]): IsProxy {
  try {
    const isInRange = proxyAddr.compile(ranges);
    return (address) => isInRange(address, 0);
  } catch {
    throw new Refusal("NEARBOARD_PROXIES takes IP addresses or CIDR ranges, such as 10.0.0.0/8, with commas.");
  }
}

const isPrivate = compileProxies(["loopback", "linklocal", "uniquelocal"]);

export interface Trace {
  /** The farthest address that a known proxy saw. It cannot be forged, but may be another proxy's. */
  proven: string;
  /** The same, taking every private address for a proxy. Someone on the private network can forge it. */
  likely: string;
}

/** Follows `X-Forwarded-For` back from the connection. A public URL means that the first hop is a proxy. */
export function traceCaller(request: IncomingMessage, hasPublicUrl: boolean, isNamedProxy: IsProxy): Trace {
  // Some load balancers add the port, which differs with each connection.
  const hops = proxyAddr.all(request).map((hop) => hop.replace(/^(?:([\d.]+)|\[(.+)\]):\d+$/, "$1$2"));
  const follow = (isProxy: IsProxy): string =>
    hops.find((hop, index) => !(isProxy(hop) || (index === 0 && hasPublicUrl))) ?? hops.at(-1) ?? "";
  const proven = follow(isNamedProxy);
  const isProxied = hasPublicUrl || isNamedProxy(hops[0] ?? "");
  return { proven, likely: isProxied ? follow((hop) => isNamedProxy(hop) || isPrivate(hop)) : proven };
}
