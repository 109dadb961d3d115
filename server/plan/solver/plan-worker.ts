// Solves on a thread of its own, so that no search waits for it.
import { parentPort, workerData } from "node:worker_threads";
import { solve } from "./solve";

parentPort?.postMessage(await solve(workerData.problem, workerData.effort));
