import type { Output } from "@/lib/contracts";
import type { DATASET_CONTRACTS } from "@/lib/contracts/datasets";
import { importOptionsSchema } from "@/lib/import-options";
import { parseMappings } from "@/lib/parse-mappings";
import { Refusal } from "@/lib/refusal";
import { validate } from "@/lib/validate";
import { listDatasets } from "../datasets/catalogue";
import { changeDataset, deleteDataset, findDatasetDependents } from "../datasets/manage-dataset";
import { datasetCsv, rejectsCsv } from "../export/dataset-csv";
import { importFile } from "../ingest/import-file";
import { hashFile, type InputFile } from "../ingest/input-file";
import { guessKind, previewFile } from "../ingest/preview-file";
import { discardUpload, keepUpload, withUpload } from "../ingest/uploads";
import type { Caller, Handlers } from "./handler";
import { importUpload } from "./import-upload";

/** A smaller file is read before progress could be of use. */
const SLOW_FILE_BYTES = 2 ** 20;

const list = async (): Promise<Output<"datasets">> => ({ datasets: await listDatasets() });

function requireFile({ receiveFile }: Caller, name: string): Promise<InputFile> {
  if (!receiveFile) throw new Refusal("The file is missing.");
  return receiveFile(name);
}

export const DATASET_HANDLERS: Handlers<keyof typeof DATASET_CONTRACTS> = {
  datasets: list,
  async import({ map, filename, ...rest }, call) {
    const options = validate(importOptionsSchema, { ...rest, map: parseMappings(map) });
    const file = await requireFile(call, filename);
    const onProgress = (fraction: number): void => {
      if (file.size > SLOW_FILE_BYTES) call.onProgress?.({ task: `Reading ${file.name}`, fraction });
    };
    try {
      // Another file under the same key is another request.
      const requestId = call.requestId && call.requestId + (await hashFile(file));
      return await importFile(file, options, { signal: call.signal, onProgress, requestId });
    } finally {
      await file.handle.close();
    }
  },
  rows: (dataset, { signal }) => datasetCsv(dataset, signal),
  rejects: (dataset, { signal }) => rejectsCsv(dataset, signal),
  datasetDependents: (dataset) => findDatasetDependents(dataset),
  changeDataset: (change, { requestId }) => changeDataset(change, requestId).then(list),
  deleteDataset: (dataset, { requestId }) => deleteDataset(dataset, requestId).then(list),
  async upload({ name }, call) {
    const upload = keepUpload(await requireFile(call, name));
    return { upload, kind: await withUpload(upload, guessKind) };
  },
  previewUpload: ({ upload, options }, { signal }) => withUpload(upload, (file) => previewFile(file, options, signal)),
  importUpload: async ({ upload, options }, call) => importUpload(upload, options, call),
  async discardUpload({ upload }) {
    discardUpload(upload);
    return {};
  },
};
