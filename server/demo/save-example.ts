import { randomUUID } from "node:crypto";
import { DATASET_KINDS } from "@/lib/dataset-kind";
import { toFigures } from "@/lib/plan";
import { buildCatalogue, currentDatasets, type StoredDataset } from "../datasets/catalogue";
import { draftPlan } from "../plan/drafts";
import { loadBody } from "../plan/plan-bodies";
import { findDraft } from "../plan/plan-records";
import { putRevision } from "../plan/saved-plans";
import { commit } from "../records/commit";
import { type Records, readRecords } from "../records/read-records";
import { EXAMPLE_NAME, findUntouchedExample, hasHadExample, markExampleGiven } from "./example-records";
import { writeExampleRequest } from "./example-request";

/** Saves the demo's example brief, once in a store's life. While it is untouched, a new demo gets a new revision. */
export async function saveExample(): Promise<void> {
  const seen = await readRecords();
  const [billboards, places] = DATASET_KINDS.map((kind) =>
    currentDatasets(buildCatalogue(seen)).find((dataset) => dataset.synthetic && dataset.kind === kind),
  );
  if (!billboards || !places || !isDue(seen, [billboards, places])) return;
  const { draft } = await draftPlan(await writeExampleRequest(billboards, places));
  const { request, plan } = await loadBody(Number(draft));
  await commit((records, write) => {
    if (!isDue(records, [billboards, places])) return;
    const { body, datasets } = findDraft(records, draft);
    const { id = randomUUID(), revision = 0 } = findUntouchedExample(records) ?? {};
    const content = { body, datasets, request, figures: toFigures(plan) };
    putRevision(write, { id, revision: revision + 1, name: EXAMPLE_NAME, isExample: true, ...content });
    markExampleGiven(write);
  });
}

function isDue(records: Records, demo: StoredDataset[]): boolean {
  const example = findUntouchedExample(records);
  if (!example) return !hasHadExample(records);
  return demo.some(({ publishedAt }) => Date.parse(publishedAt) > Date.parse(example.savedAt));
}
