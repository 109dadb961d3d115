import type { IncomingMessage, ServerResponse } from "node:http";
import compression from "compression";
import type { AuthSettings } from "../auth/auth-settings";
import { isLoopback } from "../auth/is-loopback";

const PROXY_HEADERS = ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

/** A proxy connects from loopback, and may add no header. With a public address, there is surely one in front. */
export function isRemote({ socket, headers }: IncomingMessage, { publicUrl }: AuthSettings): boolean {
  const address = socket.remoteAddress?.replace(/^::ffff:/, "") ?? "";
  return !!publicUrl || !isLoopback(address) || PROXY_HEADERS.some((name) => name in headers);
}

// Next gives a route's Content-Type as a list, which the library's own filter takes for no type.
const filter = (_request: IncomingMessage, response: ServerResponse): boolean =>
  /^(text\/|[^;]*\b(json|javascript|xml)(;|$))/.test(String(response.getHeader("content-type")));

// Its types ask for Express's objects, but it uses only Node's.
const middleware = compression({ filter }) as (
  request: IncomingMessage,
  response: ServerResponse,
  next: () => void,
) => void;

/** Compresses any text written to the response from now on, as it streams, in an encoding that the caller accepts. */
export function compressResponse(request: IncomingMessage, response: ServerResponse): void {
  middleware(request, response, () => undefined);
}
