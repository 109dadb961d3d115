import { openInputFile } from "@/server/ingest/input-file";
import { runOperation } from "@/server/operations/run-operation";
import { scratchFile } from "./fixtures";

export const run = (name, input, more = {}) =>
  runOperation(name, input, { actor: { role: "planner" }, origin: "", ...more });

export const runWithFile = (name, input, content) =>
  run(name, input, { receiveFile: () => openInputFile(scratchFile(content)) });

export const uploadContent = async (content) => (await runWithFile("upload", { name: "file.csv" }, content)).upload;
