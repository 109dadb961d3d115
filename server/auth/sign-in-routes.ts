import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { parseCookie, stringifySetCookie } from "cookie";
import type { SignInFailure } from "@/lib/sign-in-failures";
import type { SignedIn } from "../team/people";
import type { AuthSettings } from "./auth-settings";
import { createCompanySignIn } from "./company-sign-in";
import type { JudgeGuess } from "./create-judge";
import { SESSION_SECONDS, type Sessions } from "./sessions";

const COOKIE = "nearboard";
const CALLBACK = "/sign-in/callback";
const ATTEMPT_SECONDS = 900;
/** A cookie holds 4 KB, and this is escaped in it twice. */
const MAX_KEPT_NEXT = 3000;

/** Returns the address to go on to. */
type SignInRoute = (request: IncomingMessage, response: ServerResponse) => Promise<string>;

const readCookie = ({ headers }: IncomingMessage, name: string): string | undefined =>
  parseCookie(headers.cookie ?? "")[name];

export const readSessionCookie = (request: IncomingMessage): string | undefined => readCookie(request, COOKIE);

/** Only a path of our own, so that a sign-in cannot be made to lead elsewhere. */
const readNext = (fields: URLSearchParams): string =>
  /^\/(?![/\\])[\x21-\x7e]*$/.exec(fields.get("next") ?? "")?.[0] ?? "/";

const fail = (failed: SignInFailure, next: string): string => `/sign-in?${new URLSearchParams({ failed, next })}`;

/** By method and path. */
export function createSignInRoutes(
  { publicUrl, company }: AuthSettings,
  sessions: Sessions,
  judge: JudgeGuess,
): Map<string, SignInRoute> {
  const secure = publicUrl?.protocol === "https:";
  const readUrl = ({ url = "", headers }: IncomingMessage): URL => new URL(url, publicUrl ?? `http://${headers.host}`);

  function setCookie(response: ServerResponse, name: string, value: string, maxAge: number): void {
    const path = name === COOKIE ? "/" : CALLBACK;
    const cookie = { name, value, maxAge, path, httpOnly: true, secure, sameSite: "lax" } as const;
    response.appendHeader("set-cookie", stringifySetCookie(cookie));
  }

  async function endSession(request: IncomingMessage): Promise<void> {
    const token = readSessionCookie(request);
    if (token) await sessions.end(token);
  }

  async function startSession(request: IncomingMessage, response: ServerResponse, person?: SignedIn): Promise<void> {
    // Once its cookie is replaced, no sign-out could end it.
    await endSession(request);
    setCookie(response, COOKIE, await sessions.start(person), SESSION_SECONDS);
  }

  const routes = new Map<string, SignInRoute>();
  routes.set("POST /sign-in", async (request, response) => {
    const form = new URLSearchParams(Number(request.headers["content-length"]) <= 100_000 ? await text(request) : "");
    const verdict = await judge(request, "form", form.get("password") ?? "");
    if (verdict !== "right") return fail(verdict, readNext(form));
    await startSession(request, response);
    return readNext(form);
  });
  routes.set("POST /sign-out", async (request, response) => {
    await endSession(request);
    setCookie(response, COOKIE, "", 0);
    return "/sign-in";
  });
  if (!company) return routes;

  const provider = createCompanySignIn(company);
  // One cookie for each attempt, so that two tabs can sign in at once.
  const nameAttempt = (state: string): string => `${COOKIE}-${state}`;
  routes.set("GET /sign-in/company", async (request, response) => {
    const url = readUrl(request);
    const next = readNext(url.searchParams);
    const begun = await provider.begin(new URL(CALLBACK, url), url.searchParams.has("switch"));
    if (typeof begun === "string") return fail(begun, next);
    const { state, ...attempt } = begun.attempt;
    const isShort = encodeURIComponent(encodeURIComponent(next)).length <= MAX_KEPT_NEXT;
    const kept = new URLSearchParams({ ...attempt, next: isShort ? next : "/" });
    setCookie(response, nameAttempt(state), String(kept), ATTEMPT_SECONDS);
    return begun.location;
  });
  routes.set(`GET ${CALLBACK}`, async (request, response) => {
    const url = readUrl(request);
    const state = /^[\w-]+$/.exec(url.searchParams.get("state") ?? "")?.[0] ?? "";
    const kept = new URLSearchParams(readCookie(request, nameAttempt(state)));
    const [nonce, verifier] = [kept.get("nonce"), kept.get("verifier")];
    if (!nonce || !verifier) return fail("expired", "/");
    setCookie(response, nameAttempt(state), "", 0);
    const person = await provider.finish(url, { state, nonce, verifier });
    if (typeof person === "string") return fail(person, readNext(kept));
    await startSession(request, response, person);
    return readNext(kept);
  });
  return routes;
}
