import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { METRES_IN } from "@/lib/units";
import { search } from "@/server/search";
import { type ActionKind, writeCrowdScript } from "./crowd-script";
import { describeRequest } from "./describe-request";
import { enginePid, peakMemoryMb, processorMs, waitForEngineToEnd } from "./processes";
import { buildRequest } from "./scenarios";
import type { Setup } from "./setup";
import { type OnRequest, simulateScreen } from "./simulated-screen";
import { type App, withApp } from "./start-app";
import { measureSpread, type Spread } from "./statistics";
import { cold } from "./timing";

/** Whatever has no answer this long after the last action has failed. */
const PATIENCE_MS = 15_000;
const PERIOD_MS = 10_000;

export interface CrowdResults {
  users: number;
  seconds: number;
  startMs: number;
  /** The whole first answer for 66,000 places at 1 mile, with nobody else there. */
  loneMs: number;
  /** How many requests failed, by name and message. */
  failures: Record<string, number>;
  /** From when an action was due until its list, totals and map have all arrived. */
  actions: Spread;
  byAction: Record<string, Spread>;
  byPeriod: Record<string, Spread>;
  byRequest: Record<string, Spread>;
  slowest: { ms: number; dueMs: number; kind: ActionKind; asked: string }[];
  memoryMb: Record<"together" | "engine" | "app", number>;
  /** For each action. The benchmark's own comes out of the same cores. */
  processorMs: Record<"engine" | "app" | "benchmark", number>;
}

/** Users of the real app over HTTP, from the moment that it is ready. This process must not have used the engine. */
export async function measureCrowd(setup: Setup): Promise<CrowdResults> {
  await waitForEngineToEnd();
  const crowd = await withApp((app) => runCrowd(app, setup));
  // On a new engine, since work that the crowd left behind would slow the reference and so ease the target.
  await waitForEngineToEnd();
  const lone = await cold(() => search(buildRequest({ places: 66000, radiusM: METRES_IN.mi })));
  return { ...crowd, loneMs: lone.ms };
}

async function runCrowd(
  app: App,
  { brands, seed, crowdUsers, crowdSeconds }: Setup,
): Promise<Omit<CrowdResults, "loneMs">> {
  const script = writeCrowdScript(brands, seed, crowdUsers, 1000 * crowdSeconds);
  const closing = AbortSignal.timeout(1000 * crowdSeconds + PATIENCE_MS);
  setMaxListeners(0, closing);
  const failures: CrowdResults["failures"] = {};
  const requests: { name: string; ms: number }[] = [];
  const onRequest: OnRequest = (name, ms, error) => {
    requests.push({ name, ms });
    const failure = error && `${name}: ${closing.aborted ? "no answer" : String(error).slice(0, 200)}`;
    if (typeof failure === "string") failures[failure] = (failures[failure] ?? 0) + 1;
  };
  const screens = script.screens.map((first) => simulateScreen(app, first, onRequest, closing));
  const asked = script.screens.map(({ request }) => request);

  const actions: CrowdResults["slowest"] = [];
  const pids = [enginePid(), app.pid, process.pid];
  const spentBefore = pids.map(processorMs);
  const memory = await peakMemoryMb(pids.slice(0, 2), async () => {
    const began = performance.now();
    const underWay = [];
    for (const { dueMs, user, kind, change } of script.steps) {
      await sleep(Math.max(0, began + dueMs - performance.now()));
      const request = change.request ?? asked[user];
      if (request) asked[user] = request;
      const record = (): void => {
        if (kind && request)
          actions.push({ ms: performance.now() - began - dueMs, dueMs, kind, asked: describeRequest(request, brands) });
      };
      // `onRequest` counts a failure, and the time that it took still counts here.
      underWay.push(screens[user]?.show(change).then(record, record));
    }
    await Promise.all(underWay);
    await Promise.all(screens.map((screen) => screen.close()));
  });
  const [engine = 0, server = 0, benchmark = 0] = pids.map(
    (pid, index) => (processorMs(pid) - (spentBefore[index] ?? 0)) / actions.length,
  );
  const [engineMb = 0, appMb = 0] = memory.each;
  const inOrder = actions.toSorted((a, b) => a.dueMs - b.dueMs);
  return {
    users: crowdUsers,
    seconds: crowdSeconds,
    startMs: app.startMs,
    failures,
    actions: measureSpread(actions.map(({ ms }) => ms)),
    byAction: groupSpreads(inOrder, ({ kind }) => kind),
    byPeriod: groupSpreads(inOrder, ({ dueMs }) => `from ${(dueMs - (dueMs % PERIOD_MS)) / 1000} s`),
    byRequest: groupSpreads(requests, ({ name }) => name),
    slowest: actions.toSorted((a, b) => b.ms - a.ms).slice(0, 10),
    memoryMb: { together: memory.together, engine: engineMb, app: appMb },
    processorMs: { engine, app: server, benchmark },
  };
}

function groupSpreads<Item extends { ms: number }>(
  items: Item[],
  group: (item: Item) => string,
): Record<string, Spread> {
  return Object.fromEntries(
    [...new Set(items.map(group))].map((name) => [
      name,
      measureSpread(items.filter((item) => group(item) === name).map(({ ms }) => ms)),
    ]),
  );
}
