import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request } from "@playwright/test";
import { withPage } from "./open-page";
import type { Subject } from "./operation-inputs";
import { removeLeftovers } from "./operations";
import { say } from "./say";
import { listScreenActions } from "./screen-actions";
import type { Setup } from "./setup";
import { withApp } from "./start-app";
import { type Times, type TimesBySize, timeBothSizes } from "./subjects";

const CAP_MS = 10_000;
/** Longer than the screen ever waits before it sends a request. */
const QUIET_MS = 600;
const POLL_MS = 20;

/** Each thing that a user does on the screen, until its last request has been answered and nothing is marked busy. */
export const measureScreen = (setup: Setup): Promise<TimesBySize> => timeBothSizes(setup, timeActions);

function timeActions(subject: Subject, folder: string): Promise<Times> {
  return withApp(
    (app) =>
      withPage(async (page) => {
        page.setDefaultTimeout(CAP_MS);
        const waitForRest = watchActivity(page);
        const times: Times = {};
        await removeLeftovers(app);
        for (const [name, { prepare, act }] of Object.entries(listScreenActions(page, app.url, subject))) {
          try {
            if (prepare) await prepare().then(waitForRest);
            const began = performance.now();
            await act();
            times[name] = { ms: (await waitForRest()) - began };
          } catch (error) {
            times[name] = { ms: CAP_MS, problem: `failed: ${String(error).split("\n")[0]}` };
          }
          say(`${name}: ${Math.round(times[name].ms)} ms ${times[name].problem ?? ""}`);
        }
        await removeLeftovers(app);
        return times;
      }),
    folder,
  );
}

/** Returns a function that waits until the page is at rest, and gives the time at which it was last at work. */
function watchActivity(page: Page): () => Promise<number> {
  const open = new Set<Request>();
  let lastAt = 0;
  // The poll of datasets goes on whatever the user does.
  page.on("request", (request) => void (request.url().endsWith("/v1/datasets") || open.add(request)));
  page.on("domcontentloaded", () => open.clear());
  const close = (request: Request): void => {
    if (open.delete(request)) lastAt = performance.now();
  };
  page.on("requestfinished", close).on("requestfailed", close);
  return async () => {
    const began = performance.now();
    for (lastAt = began; performance.now() - lastAt < QUIET_MS; await sleep(POLL_MS)) {
      if (open.size > 0 || (await page.evaluate(() => !!document.querySelector("[aria-busy=true]"))))
        lastAt = performance.now();
      if (lastAt - began > CAP_MS) throw new Error("The page was still at work.");
    }
    return lastAt;
  };
}
