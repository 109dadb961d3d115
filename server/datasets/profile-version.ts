import { LRUCache } from "lru-cache";
import type { Dataset } from "@/lib/dataset";
import { type Field, isAmountField, listUsedFields } from "@/lib/fields";
import { selectFresh } from "../clickhouse/select";
import { joinSql, param, type Sql, sql, trusted } from "../clickhouse/sql";
import { processWide } from "../process-wide";
import { commit } from "../records/commit";
import type { VersionRecord } from "../records/record-types";
import { currentDatasets, readCatalogue, type StoredDataset } from "./catalogue";
import { selectImported } from "./select-rows";
import { CODE, type ColumnSample, type FileHabits, typeColumns } from "./type-column";

export type Profile = Pick<Dataset, "columnTypes" | "blankFields" | "coarseCoordinates">;
type Imported = Pick<VersionRecord, "kind" | "version" | "importedRows" | "extraColumns">;

const SAMPLE_CELLS = 2_000_000;
/** Rows are sampled in runs, since ClickHouse can then skip what lies between. */
const RUN_ROWS = 1024;

/** What a version's stored rows show of its columns. */
export async function profileVersion(imported: Imported, habits: FileHabits = {}): Promise<Profile> {
  const [counts, samples] = await Promise.all([countStated(imported), sampleColumns(imported)]);
  const byHeader = new Map(samples.map((sample) => [sample.header, sample]));
  const all = imported.extraColumns.map((header) => byHeader.get(header) ?? { header, cells: [], hasCode: 0 });
  return { ...counts, columnTypes: typeColumns(all, habits) };
}

async function countStated({ kind, version }: Imported): Promise<Omit<Profile, "columnTypes">> {
  // Every row has an id. To choose a vendor is to leave out the rest, so no dataset counts as lacking one.
  const fields = listUsedFields(kind, []).filter((field) => field !== "id" && field !== "vendor");
  const isStated = (field: Field): Sql =>
    isAmountField(field) ? sql`max(${trusted(field)} IS NOT NULL)` : sql`max(notEmpty(${trusted(field)}))`;
  const [{ stated, coarse } = { stated: [], coarse: 0 }] = await selectFresh<{ stated: number[]; coarse: number }>(
    sql`
      SELECT [${joinSql(fields.map(isStated), ", ")}] AS stated,
        countIf(round(lat * 100) / 100 = lat AND round(lon * 100) / 100 = lon) AS coarse
      FROM ${trusted(kind)} WHERE ${selectImported(version)}`,
    { lane: "list" },
  );
  return { blankFields: fields.filter((_, index) => !stated[index]), coarseCoordinates: coarse };
}

async function sampleColumns({ kind, version, importedRows, extraColumns }: Imported): Promise<ColumnSample[]> {
  if (extraColumns.length === 0) return [];
  const oneIn = Math.max(1, Math.ceil((importedRows * extraColumns.length) / SAMPLE_CELLS));
  const isSampled = sql`intDiv(_part_offset, ${param("UInt32", RUN_ROWS)}) % ${param("UInt32", oneIn)} = 0`;
  return selectFresh(
    sql`
      SELECT toString(header) AS header, groupUniqArray(300)(leftUTF8(cell, 80)) AS cells,
        max(match(cell, ${param("String", CODE)})) AS hasCode
      FROM (SELECT extra FROM ${trusted(kind)} PREWHERE ${isSampled} WHERE ${selectImported(version)})
      ARRAY JOIN mapKeys(extra) AS header, mapValues(extra) AS cell
      WHERE cell != '' GROUP BY header`,
    { lane: "list" },
  );
}

const profiles = processWide("profiles", () => new LRUCache<number, Profile>({ max: 1000 }));

/** The dataset with its profile, which an older import did not record. */
export async function withProfile(dataset: StoredDataset): Promise<StoredDataset> {
  if (dataset.columnTypes) return dataset;
  const profile = profiles.get(dataset.version) ?? (await profileVersion(dataset));
  profiles.set(dataset.version, profile);
  return { ...dataset, ...profile };
}

/** Records the profiles that older imports lack, so that no later process has to make them. */
export async function recordProfiles(): Promise<void> {
  for (const dataset of currentDatasets(await readCatalogue())) {
    if (dataset.columnTypes) continue;
    const { version, columnTypes, blankFields, coarseCoordinates } = await withProfile(dataset);
    await commit((records, write) => {
      const stored = records.get("version", version);
      if (stored) write.put("version", version, { ...stored, columnTypes, blankFields, coarseCoordinates });
    });
  }
}
