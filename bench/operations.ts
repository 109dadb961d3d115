import type { Routed } from "@/components/data/call-operation";
import { CONTRACTS, type Input } from "@/lib/contracts";
import { dataFolder } from "@/server/folders";
import { listCommandInputs } from "./command-inputs";
import { listOperationInputs, SCRATCH_NAME, type Subject, type TimedOperation } from "./operation-inputs";
import { runCommand } from "./processes";
import { say } from "./say";
import type { Setup } from "./setup";
import { type App, withApp } from "./start-app";
import { type OperationTime, type Times, type TimesBySize, timeBothSizes } from "./subjects";
import { timed } from "./timing";

const CAP_MS = 8000;

/** Every operation over HTTP, and every command. */
export const measureOperations = (setup: Setup): Promise<TimesBySize> => timeBothSizes(setup, timeAll);

function timeAll(subject: Subject, folder: string): Promise<Times> {
  return withApp(async (app) => {
    const times: Times = { "nearboard serve": { ms: app.startMs } };
    const measure = async (name: string, prepare: () => Promise<Attempt>): Promise<void> => {
      times[name] = await timeAttempt(app, prepare);
      say(`${name}: ${Math.round(times[name].ms)} ms ${times[name].problem ?? ""}`);
    };
    // No one operation should pay for loading the app's code.
    await Promise.all([app.rank(subject.request), app.send("datasets", {})]);
    await removeLeftovers(app);
    for (const [name, given] of Object.entries(listOperationInputs(app, subject, () => AbortSignal.timeout(CAP_MS)))) {
      await measure(name, async () => {
        const input = typeof given === "function" ? await given() : given;
        return (signal) => sendOperation(app, name as TimedOperation, input, subject, signal);
      });
    }
    for (const [name, { args, isWholeStore, ...options }] of Object.entries(await listCommandInputs(subject))) {
      if (isWholeStore && folder === dataFolder()) continue;
      await measure(
        `nearboard ${name}`,
        async () => (signal) => runCommand([name, ...args], { folder, ...options, signal }),
      );
    }
    await removeLeftovers(app);
    return times;
  }, folder);
}

type Attempt = (signal: AbortSignal) => Promise<unknown>;

async function timeAttempt(app: App, prepare: () => Promise<Attempt>): Promise<OperationTime> {
  let signal: AbortSignal | undefined;
  try {
    const attempt = await prepare();
    await app.forget();
    const limit = AbortSignal.timeout(CAP_MS);
    signal = limit;
    return { ms: (await timed(() => attempt(limit))).ms };
  } catch (error) {
    return {
      ms: CAP_MS,
      problem: signal?.aborted ? "stopped" : `failed: ${String(error).replace(/\s+/g, " ").slice(0, 200)}`,
    };
  }
}

async function sendOperation(
  app: App,
  name: TimedOperation,
  input: unknown,
  { file }: Subject,
  signal: AbortSignal,
): Promise<unknown> {
  // These three have no route: an action and two pages call them.
  if (name === "rank") return app.rank(input as Input<"rank">, signal);
  const { query } = input as Input<"presentAddress">;
  if (name === "presentAddress") return app.open(`/present/open${query}`, signal);
  if (name === "readPresentAddress") return app.open(`/present?${query}`, signal);
  const content = CONTRACTS[name].route.takes === "file" ? file.content : undefined;
  await app.send(name, input as Input<Routed>, { signal, file: content });
}

export async function removeLeftovers(app: App): Promise<void> {
  for (const { id, label } of (await app.call("links", {})).links)
    if (label === SCRATCH_NAME) await app.send("revokeLink", { id });
  for (const { id, name } of (await app.call("plans", {})).plans)
    if (name.startsWith(SCRATCH_NAME)) await app.send("deletePlan", { id });
  for (const { kind, name } of (await app.call("datasets", {})).datasets)
    if (name === SCRATCH_NAME) await app.send("deleteDataset", { kind, name });
}
