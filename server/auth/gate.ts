import { createHash, scryptSync, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { getIronSession, type IronSession } from "iron-session";
import { RateLimiterMemory } from "rate-limiter-flexible";
import type { AuthSettings } from "./auth-settings";

const GUESSES = { points: 10, duration: 300 };
const NO_TOKEN = 'The token is missing or wrong. Send NEARBOARD_TOKEN as "Authorization: Bearer …".';
const SESSION_SECONDS = 14 * 24 * 3600;

/** All that is open without signing in. A name has no leading dot and no escape, so it cannot climb out. */
const NAME = String.raw`[\w~-][\w.~-]*`;
const OPEN_TO_READ = new RegExp(
  `^/(sign-in|icon\\.svg|api/(health|ready)|link/[\\w-]+|(basemap|_next/static)(/${NAME})+)$`,
);
const OPEN_TO_POST = /^\/api\/link\/(summary|map)$/;

const digest = (secret: string): Buffer => createHash("sha256").update(secret).digest();

/** Resolves to true if the request may go on. Otherwise it has been answered. */
export type Gate = (request: IncomingMessage, response: ServerResponse) => Promise<boolean>;

export function createGate({ secrets, publicUrl }: AuthSettings): Gate {
  if (secrets.length === 0) return async () => true;
  const guesses = new RateLimiterMemory(GUESSES);
  const sessionOptions = {
    // Made from the secrets, so that changing one signs everyone out.
    password: scryptSync(secrets.join("\n"), "nearboard session", 32).toString("hex"),
    cookieName: "nearboard",
    ttl: SESSION_SECONDS,
    cookieOptions: { secure: publicUrl?.protocol === "https:" },
  };

  async function judge(
    request: IncomingMessage,
    by: "form" | "header",
    guess: string,
  ): Promise<"right" | "wrong" | "limited"> {
    // Behind a proxy, the last address is the one that the proxy itself saw.
    const forwarded =
      publicUrl &&
      String(request.headers["x-forwarded-for"] ?? "")
        .split(",")
        .at(-1)
        ?.trim();
    // Kept apart, so that a script with an outdated token cannot lock its office out.
    const caller = `${by} ${forwarded || request.socket.remoteAddress}`;
    // Counted before it is judged, so that guesses sent at once cannot all slip in.
    const isAllowed = await guesses.consume(caller).then(
      () => true,
      () => false,
    );
    if (!isAllowed) return "limited";
    if (!secrets.some((secret) => timingSafeEqual(digest(secret), digest(guess)))) return "wrong";
    await guesses.reward(caller);
    return "right";
  }

  async function signIn(request: IncomingMessage, session: IronSession<{ isSignedIn?: true }>): Promise<string> {
    const form = new URLSearchParams(Number(request.headers["content-length"]) <= 100_000 ? await text(request) : "");
    const next = /^\/(?![/\\])[\x21-\x7e]*$/.exec(form.get("next") ?? "")?.[0] ?? "/";
    const verdict = await judge(request, "form", form.get("password") ?? "");
    if (verdict !== "right") return `/sign-in?${new URLSearchParams({ failed: verdict, next })}`;
    session.isSignedIn = true;
    await session.save();
    return next;
  }

  return async (request, response) => {
    const { method, url = "", headers } = request;
    const [path = ""] = url.split("?");
    const redirect = (location: string): false => {
      response.writeHead(303, { location }).end();
      return false;
    };
    // Next runs a server action at any path that its header is sent to.
    if (
      !headers["next-action"] &&
      (method === "POST" ? OPEN_TO_POST : OPEN_TO_READ).test(path) &&
      ["GET", "HEAD", "POST"].includes(method ?? "")
    )
      return true;

    const session = await getIronSession<{ isSignedIn?: true }>(request, response, sessionOptions);
    if (method === "POST" && path === "/sign-in") return redirect(await signIn(request, session));
    if (method === "POST" && path === "/sign-out") {
      session.destroy();
      return redirect("/sign-in");
    }
    if (session.isSignedIn) return true;

    const token = /^Bearer (.+)$/i.exec(headers.authorization ?? "")?.[1];
    const verdict = token && (await judge(request, "header", token));
    if (verdict === "right") return true;
    if (!token && method === "GET" && !path.startsWith("/api/"))
      return redirect(`/sign-in?${new URLSearchParams({ next: url })}`);
    const error =
      verdict === "limited"
        ? { message: "Too many wrong guesses. Wait five minutes.", code: "busy" }
        : {
            message:
              token || path.startsWith("/api/v1/") ? NO_TOKEN : "You are not signed in. Reload the page to sign in.",
            code: "invalid",
          };
    response
      .writeHead(verdict === "limited" ? 429 : 401, { "content-type": "application/json" })
      .end(JSON.stringify({ error }));
    return false;
  };
}
