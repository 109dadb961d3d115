import { setTimeout as sleep } from "node:timers/promises";
import type { Input } from "@/lib/contracts";
import { isRefusal } from "@/lib/refusal";
import { enginePid, processorMs } from "./processes";
import { SMALL_SEARCH } from "./small-search";
import { type App, withApp } from "./start-app";
import { measureSpread, type Spread } from "./statistics";
import { PILE, PILE_SHOPS } from "./synthetic-files";
import { timed } from "./timing";

/** Its callers leave after this long. */
export const STALL_PATIENCE_MS = 10_000;
const SMALL_EVERY_MS = 200;

export interface Attempt {
  outcome: "answered" | "refused" | "failed" | "unanswered";
  ms: number;
}

export interface StallResults {
  piles: Attempt[];
  /** Small searches sent while any of those was under way. */
  small: Spread;
  smallFailures: number;
  /** The engine's processor time in the second second after the last caller had gone. */
  leftoverMs: number;
}

/** Four callers at once search 200,000 billboards on one coordinate with 50,000 shops round them. */
export function measureStall(): Promise<StallResults> {
  return withApp(async (app) => {
    await app.send("search", SMALL_SEARCH);
    const datasets = { billboards: [PILE.name], places: PILE_SHOPS.name };
    // The shops stand within 1.5 km, so the rims of the first two radii pass close to the pile.
    const asks = [{ radiusM: 500 }, { radiusM: 1000, closenessWeight: 0.5 }, { radiusM: 2000 }, { radiusM: 5000 }];
    const piles = Promise.all(asks.map((ask) => attempt(app, { ...datasets, ...ask })));
    const beside = [];
    // Each has a radius of its own, so that none is answered from an earlier one.
    do beside.push(attempt(app, { ...SMALL_SEARCH, radiusM: SMALL_SEARCH.radiusM + 1 + beside.length }));
    while (!(await Promise.race([piles, sleep(SMALL_EVERY_MS)])));
    const small = await Promise.all(beside);
    await sleep(1000);
    const before = processorMs(enginePid());
    await sleep(1000);
    return {
      piles: await piles,
      small: measureSpread(small.map(({ ms }) => ms)),
      smallFailures: small.filter(({ outcome }) => outcome !== "answered").length,
      leftoverMs: processorMs(enginePid()) - before,
    };
  });
}

async function attempt(app: App, request: Input<"search">): Promise<Attempt> {
  const signal = AbortSignal.timeout(STALL_PATIENCE_MS);
  const { ms, value: outcome } = await timed(() =>
    app.send("search", request, { signal }).then(
      (): Attempt["outcome"] => "answered",
      (error): Attempt["outcome"] =>
        signal.aborted ? "unanswered" : isRefusal(error) && error.code === "invalid" ? "refused" : "failed",
    ),
  );
  return { outcome, ms };
}
