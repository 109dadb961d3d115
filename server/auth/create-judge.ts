import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { RateLimiterMemory } from "rate-limiter-flexible";
import type { AuthSettings } from "./auth-settings";
import { traceCaller } from "./trace-caller";

const GUESSES = { points: 10, duration: 300 };
/** For all who come through one address, so that forged headers gain only so much. */
const SHARED_GUESSES = { ...GUESSES, points: 100 };

const digest = (secret: string): Buffer => createHash("sha256").update(secret).digest();

const take = (limiter: RateLimiterMemory, key: string): Promise<boolean> =>
  limiter.consume(key).then(
    () => true,
    () => false,
  );

export type JudgeGuess = (
  request: IncomingMessage,
  by: "form" | "header",
  guess: string,
) => Promise<"right" | "wrong" | "limited">;

/** Checks the shared password and token, and limits each caller's wrong ones. */
export function createJudge({ secrets, publicUrl, isNamedProxy }: AuthSettings): JudgeGuess {
  const [own, shared] = [new RateLimiterMemory(GUESSES), new RateLimiterMemory(SHARED_GUESSES)];
  return async (request, by, guess) => {
    const { proven, likely } = traceCaller(request, !!publicUrl, isNamedProxy);
    // Kept apart, so that a script with an outdated token cannot lock its office out.
    const [ownKey, sharedKey] = [`${by} ${proven} ${likely}`, `${by} ${proven}`];
    // Counted before it is judged, so that guesses sent at once cannot all slip in.
    if (!(await take(own, ownKey)) || !(await take(shared, sharedKey))) return "limited";
    if (!secrets.some((secret) => timingSafeEqual(digest(secret), digest(guess)))) return "wrong";
    await Promise.all([own.reward(ownKey), shared.reward(sharedKey)]);
    return "right";
  };
}
