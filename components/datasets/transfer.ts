import type { ImportOptions } from "@/lib/import-options";
import type { ImportEvent, UploadReceipt } from "@/lib/import-preview";
import { Refusal } from "@/lib/refusal";

/** `fetch` cannot report how much of a body it has sent. */
export function uploadFile(
  file: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<UploadReceipt> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/uploads?${new URLSearchParams({ name: file.name })}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      const failure = request.response?.error;
      if (request.status === 200) resolve(request.response);
      else
        reject(
          failure
            ? new Refusal(failure.message, failure.code)
            : new Refusal("The file could not be sent. Is it a folder, or has the server stopped?"),
        );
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
  const response = await fetch("/api/uploads/import", {
    method: "POST",
    body: JSON.stringify({ upload, options }),
    signal,
  });
  if (!response.ok || !response.body) return onEvent({ obstacle: (await response.json()).error });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) onEvent(JSON.parse(line));
  }
}
