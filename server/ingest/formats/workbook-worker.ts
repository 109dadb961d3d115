// Parses a workbook off the main thread, where it can be given a memory limit and blocks no search.
import { parentPort, workerData } from "node:worker_threads";
import readWorkbook from "read-excel-file/node";

// The parser halves its chunks whenever one takes over 7 ms, and copies every row so far after each. On a
// large sheet or a busy machine they shrink to nothing. With this thread's clock slowed, they stay at megabytes.
Date.now = () => performance.now() / 100;

parentPort?.postMessage(await readWorkbook(Buffer.from(workerData)));
