import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { RateLimiterMemory } from "rate-limiter-flexible";
import type { AuthSettings } from "./auth-settings";

const GUESSES = { points: 10, duration: 300 };

const digest = (secret: string): Buffer => createHash("sha256").update(secret).digest();

export type JudgeGuess = (
  request: IncomingMessage,
  by: "form" | "header",
  guess: string,
) => Promise<"right" | "wrong" | "limited">;

/** Checks passwords and tokens, and limits each caller's wrong ones. */
export function createJudge({ secrets, publicUrl }: AuthSettings): JudgeGuess {
  const guesses = new RateLimiterMemory(GUESSES);
  return async (request, by, guess) => {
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
  };
}
