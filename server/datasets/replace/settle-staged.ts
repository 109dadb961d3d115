import type { ImportChanges } from "@/lib/import-report";
import { Refusal } from "@/lib/refusal";
import { commit, type Write } from "../../records/commit";
import { handOver, holding, randomNumber } from "../../records/jobs";
import { type Records, readRecords } from "../../records/read-records";
import type { EditRecord, Publication, Staged } from "../../records/record-types";
import { sweepUnused } from "../../records/sweep";
import { type StoredDataset, snapshotEntry } from "../catalogue";
import { publishVersion } from "../publish-version";
import { rememberReading } from "../remembered-readings";
import { describeEdit, type Edit, listEditIds, storeEdits } from "../store-edit";
import { carryEdits } from "./carry-edits";
import { compareVersions, type RowChanges } from "./compare-versions";
import { findLastId } from "./id-numbers";
import { keepIds } from "./keep-ids";

const MAX_ATTEMPTS = 50;

interface Replacement {
  base: StoredDataset | undefined;
  changes: ImportChanges | undefined;
  /** `name` is for a new dataset. The staged version is held by this process, or by an import in review. Returns the id. */
  publish(name: string, holder: "process" | "review"): string;
}

interface Settlement<Result> {
  signal?: AbortSignal | undefined;
  requestId?: string | undefined;
  /** The dataset that would be replaced. */
  findBase(records: Records): StoredDataset | undefined;
  /** Runs as a commit does, while that dataset is just as the replacement found it. */
  decide(records: Records, write: Write, replacement: Replacement): Result;
}

interface Prepared {
  publication: Publication;
  edits: EditRecord[];
  changes?: ImportChanges;
}

class Overtaken extends Error {}

/** Fits staged rows to the dataset that they would replace, and does so again if that changes before the commit. */
export async function settleStaged<Result>(
  staged: Omit<Staged, "report">,
  { signal, requestId, findBase, decide }: Settlement<Result>,
): Promise<Result> {
  let attempts = 0;
  let copied: number | undefined;
  const settle = (base: StoredDataset | undefined, { publication, edits, changes }: Prepared): Promise<Result> => {
    signal?.throwIfAborted();
    attempts++;
    return commit((records, write) => {
      const now = findBase(records);
      if ((now && snapshotEntry(now)) !== (base && snapshotEntry(base))) throw new Overtaken();
      const publish: Replacement["publish"] = (name, holder) => {
        const { version } = staged.publication;
        const own = [
          holder === "process" ? version : [],
          publication.version === version ? [] : publication.version,
        ].flat();
        if (own.length > 0) handOver(records, write, own);
        const id = publishVersion(records, write, base?.id ?? name, publication);
        for (const edit of edits) write.put("edit", `${edit.version}.${edit.revision}`, edit);
        if (staged.memoryKey) rememberReading(records, write, staged.memoryKey, staged.publication.reading);
        return id;
      };
      return decide(records, write, { base, changes, publish });
    }, requestId);
  };

  async function settleOver(first: StoredDataset, spare: number): Promise<Result> {
    const { remaps } = staged;
    const isRemap = remaps?.datasetId === first.id;
    if (isRemap && remaps.version !== first.version)
      throw new Refusal(
        `"${first.name}" has been imported again since its columns were opened. Open them afresh.`,
        "stale",
      );
    const own = { ...staged.publication, lastId: await findLastId(first) };
    const publication = isRemap && remaps.keepsIds ? own : await keepIds(first, own, spare, signal);
    copied = publication.version;
    let rows: RowChanges | undefined;
    // An edit that comes meanwhile costs only the carrying, or a busy dataset could never be replaced.
    for (let base = first; ; ) {
      const { edits: carried, ...notes } = await carryEdits(base, publication, isRemap);
      const ids = listEditIds([], carried.length);
      const made = carried.map((edit, index) => ({ ...edit, id: ids[index] as number }));
      await storeEdits(publication, made);
      const edits = made.map((edit, index) => describeEdit(publication.version, index + 1, edit));
      rows ??= await compareVersions(base, { ...base, ...publication, offerFields: [], edits }, signal);
      try {
        const changes = {
          ...rows,
          ...(publication.hasAssignedIds && { assignedIds: true }),
          editsCarried: edits.length,
          ...notes,
        };
        return await settle(base, { publication: withEditedColumns(publication, made), edits, changes });
      } catch (error) {
        const now = error instanceof Overtaken && attempts < MAX_ATTEMPTS && findBase(await readRecords());
        if (!now || now.version !== first.version) throw error;
        base = now;
      }
    }
  }

  while (attempts < MAX_ATTEMPTS) {
    const base = findBase(await readRecords());
    const spare = randomNumber();
    try {
      return await (base
        ? holding([spare], () => settleOver(base, spare))
        : settle(undefined, { publication: staged.publication, edits: [] }));
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
    } finally {
      if (copied === spare) await sweepUnused(spare);
    }
  }
  throw new Refusal("The dataset keeps changing, so it was not replaced. Try again in a moment.", "busy");
}

/** A column that the file leaves blank is kept after all if an edit fills it. */
function withEditedColumns(publication: Publication, edits: Edit[]): Publication {
  const { extraColumns, blankColumns = [], reading } = publication;
  const kept = new Set([...extraColumns, ...edits.flatMap(({ point }) => Object.keys(point?.extra ?? {}))]);
  return {
    ...publication,
    extraColumns: [...new Set([...(reading?.headers ?? []), ...extraColumns])].filter((header) => kept.has(header)),
    blankColumns: blankColumns.filter((header) => !kept.has(header)),
  };
}
