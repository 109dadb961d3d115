import { setTimeout as sleep } from "node:timers/promises";
import { enginePid, peakMemoryMb, processorMs, startApp } from "./processes";
import { simulateScreen } from "./simulated-screen";
import { quantile } from "./timing";

const USERS = 50;
const ACT_EVERY_MS = 5000;
/** Pages load and the nearest tables get built in the first part, which is not counted. */
const WARM_MS = 60_000;
const RUN_MS = 120_000;
const SLOW_MS = 2000;

export interface CrowdResults {
  actions: number;
  failures: number;
  /** From an action until its list, totals and map have all arrived. */
  p50Ms: number;
  p95Ms: number;
  /** The same in the uncounted first part, when everyone arrives at once and nothing is built. */
  coldP95Ms: number;
  /** From the start until the end of the last action that took over two seconds. */
  settledAfterMs: number;
  /** Until just the list has. */
  listP95Ms: number;
  memoryMb: number;
  /** Processor time for each counted action. The benchmark's own comes out of the same cores. */
  processorMs: Record<"engine" | "app" | "benchmark", number>;
}

interface Action {
  due: number;
  listMs: number;
  ms: number;
}

/** Users of the real app over HTTP, each sending what the screen would. */
export async function measureCrowd(): Promise<CrowdResults> {
  const app = await startApp();
  const actions: Action[] = [];
  let failures = 0;
  const began = performance.now();
  const user = async (number: number): Promise<void> => {
    const act = simulateScreen(app.url, number);
    const acts = [];
    for (let due = (number * ACT_EVERY_MS) / USERS; due < RUN_MS; due += ACT_EVERY_MS) {
      await sleep(Math.max(0, began + due - performance.now()));
      const waited = (): number => performance.now() - began - due;
      let listMs = 0;
      const onList = (): void => {
        listMs = waited();
      };
      acts.push(
        act(onList).then(
          () => actions.push({ due, listMs, ms: waited() }),
          () => failures++,
        ),
      );
    }
    await Promise.all(acts);
  };
  const spentSoFar = (): number[] => [enginePid(), app.child.pid, process.pid].map(processorMs);
  const spentWarming = sleep(WARM_MS).then(spentSoFar);
  let spent: number[] = [];
  const memoryMb = await peakMemoryMb([app.child.pid, enginePid()], async () => {
    await Promise.all(Array.from({ length: USERS }, (_, number) => user(number)));
    const before = await spentWarming;
    spent = spentSoFar().map((total, index) => total - (before[index] ?? 0));
  }).finally(app.stop);
  const [cold, warm] = [actions.filter(({ due }) => due < WARM_MS), actions.filter(({ due }) => due >= WARM_MS)];
  const measureWait = (part: Action[], share: number, until: "ms" | "listMs" = "ms"): number =>
    quantile(
      part.map((action) => action[until]),
      share,
    );
  const [engine = 0, server = 0, benchmark = 0] = spent.map((total) => total / warm.length);
  return {
    actions: actions.length,
    failures,
    p50Ms: measureWait(warm, 0.5),
    p95Ms: measureWait(warm, 0.95),
    coldP95Ms: measureWait(cold, 0.95),
    settledAfterMs: Math.max(0, ...actions.filter(({ ms }) => ms > SLOW_MS).map(({ due, ms }) => due + ms)),
    listP95Ms: measureWait(warm, 0.95, "listMs"),
    memoryMb,
    processorMs: { engine, app: server, benchmark },
  };
}
