// Parses a workbook off the main thread, where it can be given a memory limit and blocks no search.
import { parentPort, workerData } from "node:worker_threads";
import readWorkbook from "read-excel-file/node";

parentPort?.postMessage(await readWorkbook(Buffer.from(workerData)));
