import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { parseCookie, stringifySetCookie } from "cookie";
import { PUBLIC_ROOT } from "@/lib/contracts/routes";
import { type Failure, STATUS_BY_CODE } from "@/lib/refusal";
import { describeFailure } from "../operations/describe-failure";
import type { WebActor } from "./actor";
import type { AuthSettings } from "./auth-settings";
import { createJudge } from "./create-judge";
import { isOpen } from "./is-open";
import { SIGNED_OUT } from "./permissions";
import { createSessions, SESSION_SECONDS } from "./sessions";

const COOKIE = "nearboard";
const NO_TOKEN = 'The token is missing or wrong. Send NEARBOARD_TOKEN as "Authorization: Bearer …".';
const TOO_MANY_GUESSES = "Too many wrong guesses. Wait five minutes.";

/** Resolves to the actor if the request may go on. Otherwise it has been answered. */
export type Gate = (request: IncomingMessage, response: ServerResponse) => Promise<WebActor | undefined>;

export function createGate(settings: AuthSettings): Gate {
  if (settings.secrets.length === 0) return async () => "team";
  const [judge, sessions] = [createJudge(settings), createSessions(settings.secrets)];
  const secure = settings.publicUrl?.protocol === "https:";

  function setCookie(response: ServerResponse, value: string, maxAge: number): void {
    const cookie = { name: COOKIE, value, maxAge, path: "/", httpOnly: true, secure, sameSite: "lax" } as const;
    response.setHeader("set-cookie", stringifySetCookie(cookie));
  }

  /** Returns the address to go on to. */
  async function signIn(request: IncomingMessage, response: ServerResponse, earlier?: string): Promise<string> {
    const form = new URLSearchParams(Number(request.headers["content-length"]) <= 100_000 ? await text(request) : "");
    const next = /^\/(?![/\\])[\x21-\x7e]*$/.exec(form.get("next") ?? "")?.[0] ?? "/";
    const verdict = await judge(request, "form", form.get("password") ?? "");
    if (verdict !== "right") return `/sign-in?${new URLSearchParams({ failed: verdict, next })}`;
    // Once its cookie is replaced, no sign-out could end it.
    if (earlier) await sessions.end(earlier);
    setCookie(response, await sessions.start(), SESSION_SECONDS);
    return next;
  }

  async function admit(request: IncomingMessage, response: ServerResponse, path: string): ReturnType<Gate> {
    const { method, url = "", headers } = request;
    const session = parseCookie(headers.cookie ?? "")[COOKIE];
    if (method === "POST" && path === "/sign-in") return redirect(response, await signIn(request, response, session));
    if (method === "POST" && path === "/sign-out") {
      if (session) await sessions.end(session);
      setCookie(response, "", 0);
      return redirect(response, "/sign-in");
    }
    if (session && (await sessions.isLive(session))) return "team";

    const token = /^Bearer (.+)$/i.exec(headers.authorization ?? "")?.[1];
    const verdict = token && (await judge(request, "header", token));
    if (verdict === "right") return "team";
    if (verdict === "limited") return refuse(response, { message: TOO_MANY_GUESSES, code: "busy" });
    if (token || (path.startsWith(`${PUBLIC_ROOT}/`) && !session && !isFromPage(headers)))
      return refuse(response, { message: NO_TOKEN, code: "invalid" }, 401);
    if (method === "GET" && !path.startsWith("/api/"))
      return redirect(response, `/sign-in?${new URLSearchParams({ next: url })}`);
    return refuse(response, { message: SIGNED_OUT, code: "signed-out" });
  }

  return async (request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    // Before any session is looked up, so that files and health checks never wait for ClickHouse.
    if (isOpen(request, path)) return "stranger";
    return admit(request, response, path).catch((error: unknown) => {
      if (response.destroyed) return undefined;
      const failure = describeFailure(error);
      if (path.startsWith("/api/") || request.headers["next-action"]) return refuse(response, failure);
      response
        .writeHead(STATUS_BY_CODE[failure.code], { "content-type": "text/plain; charset=utf-8" })
        .end(failure.message);
      return undefined;
    });
  };
}

/** On plain HTTP to another machine a browser sends no `Sec-Fetch-Site`, but our pages' requests still have a `Referer`. */
const isFromPage = (headers: IncomingHttpHeaders): boolean => "sec-fetch-site" in headers || "referer" in headers;

function redirect(response: ServerResponse, location: string): undefined {
  response.writeHead(303, { location }).end();
}

function refuse(response: ServerResponse, error: Failure, status = STATUS_BY_CODE[error.code]): undefined {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error }));
}
