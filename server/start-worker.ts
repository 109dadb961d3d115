import * as threads from "node:worker_threads";
import { packagePath } from "./folders";

/** Runs one of the bundles in `dist/` on a thread of its own, with a cap on its memory. */
export function startWorker(name: string): threads.Worker {
  // Turbopack would try to bundle whatever a plain `new Worker` is given.
  return Reflect.construct(threads.Worker, [
    packagePath("dist", `${name}.js`),
    { resourceLimits: { maxOldGenerationSizeMb: 2048 } },
  ]);
}
