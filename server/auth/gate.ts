import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { PUBLIC_ROOT } from "@/lib/contracts/routes";
import { isPageClosed } from "@/lib/pages";
import { type Failure, STATUS_BY_CODE } from "@/lib/refusal";
import { SIGN_IN_FAILURES } from "@/lib/sign-in-failures";
import { describeFailure } from "../operations/describe-failure";
import { findTokenActor, isNamedToken } from "../team/tokens";
import { type Actor, toScreenRole } from "./actor";
import type { AuthSettings } from "./auth-settings";
import { getSharedRole } from "./company-settings";
import { createJudge } from "./create-judge";
import { isOpen } from "./is-open";
import { SIGNED_OUT } from "./permissions";
import { createSessions } from "./sessions";
import { lookUp } from "./sign-in-records";
import { createSignInRoutes, readSessionCookie } from "./sign-in-routes";

const NO_TOKEN = 'The token is missing, wrong or revoked. Send an API token as "Authorization: Bearer …".';

/** Resolves to the actor if the request may go on. Otherwise it has been answered. */
export type Gate = (request: IncomingMessage, response: ServerResponse) => Promise<Actor | undefined>;

export function createGate(settings: AuthSettings): Gate {
  const [judge, sessions] = [createJudge(settings), createSessions(settings)];
  const signInRoutes = createSignInRoutes(settings, sessions, judge);

  async function admitToken(request: IncomingMessage, response: ServerResponse, token: string): ReturnType<Gate> {
    // These are too long to guess, so nobody's wrong guesses hold them up.
    const named = isNamedToken(token) && (await lookUp((records) => findTokenActor(records, token)));
    if (named) return named;
    const verdict = await judge(request, "header", token);
    if (verdict === "right") return { role: getSharedRole(settings.company), name: "the shared token" };
    return verdict === "limited"
      ? refuse(response, { message: SIGN_IN_FAILURES.limited, code: "busy" })
      : refuse(response, { message: NO_TOKEN, code: "invalid" }, 401);
  }

  async function admit(request: IncomingMessage, response: ServerResponse, path: string): ReturnType<Gate> {
    const { method, url = "", headers } = request;
    const token = /^Bearer (.+)$/i.exec(headers.authorization ?? "")?.[1];
    if (!settings.hasSignIn)
      return token && isNamedToken(token) ? admitToken(request, response, token) : { role: "admin" };

    const route = signInRoutes.get(`${method} ${path}`);
    if (route) return redirect(response, await route(request, response));
    const session = readSessionCookie(request);
    const member = session && (await sessions.find(session));
    if (member) return method === "GET" && isPageClosed(toScreenRole(member), path) ? redirect(response, "/") : member;

    if (token) return admitToken(request, response, token);
    if (path.startsWith(`${PUBLIC_ROOT}/`) && !session && !isFromPage(headers))
      return refuse(response, { message: NO_TOKEN, code: "invalid" }, 401);
    if (method === "GET" && !path.startsWith("/api/"))
      return redirect(response, `/sign-in?${new URLSearchParams({ next: url })}`);
    return refuse(response, { message: SIGNED_OUT, code: "signed-out" });
  }

  return async (request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    // Before any session is looked up, so that files never wait for ClickHouse.
    if (isOpen(request, path)) return { role: "stranger" };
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
  response.writeHead(303, { location, "cache-control": "no-store" }).end();
}

function refuse(response: ServerResponse, error: Failure, status = STATUS_BY_CODE[error.code]): undefined {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error }));
}
