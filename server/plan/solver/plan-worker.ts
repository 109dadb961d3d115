import { parentPort } from "node:worker_threads";
import { solve } from "./solve";

parentPort?.on("message", async ({ problem, effort }) => parentPort?.postMessage(await solve(problem, effort)));
