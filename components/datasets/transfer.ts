import { CONTRACTS } from "@/lib/contracts";
import type { ImportOptions } from "@/lib/import-options";
import type { ImportEvent, UploadReceipt } from "@/lib/import-preview";
import { Refusal } from "@/lib/refusal";
import { operationUrl, sendOperation } from "../data/call-operation";
import { readRefusal } from "../data/failures";

/** `fetch` cannot report how much of a body it has sent. */
export function uploadFile(
  file: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<UploadReceipt> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(CONTRACTS.upload.route.method, operationUrl("upload", { name: file.name }));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      if (request.status === 200) resolve(request.response);
      else if (request.status > 0) reject(readRefusal(request.status, request.response));
      else reject(new Refusal("The file could not be sent. Is it a folder, or has the server stopped?"));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

/** Runs an import, passing on each event. Aborting cancels it. */
export async function runImport(
  upload: string,
  options: ImportOptions,
  onEvent: (event: ImportEvent) => void,
  signal: AbortSignal,
): Promise<void> {
  const response = await sendOperation("importUpload", { upload, options }, { signal });
  if (!response.body) throw readRefusal(response.status, null);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) onEvent(JSON.parse(line));
  }
}
