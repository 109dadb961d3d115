import { pointSchema } from "@/lib/point";
import { storedColumns } from "@/server/backup/stored-columns";
import { sql, trusted } from "@/server/clickhouse/sql";
import { execute } from "@/server/clickhouse/write";
import { findDataset, readCatalogue } from "@/server/datasets/catalogue";
import { publishVersion } from "@/server/datasets/publish-version";
import { RowWriter } from "@/server/datasets/row-writer";
import { STORED_COLUMNS, storedValues } from "@/server/datasets/stored-point";
import { VERSIONED_TABLES } from "@/server/datasets/stored-versions";
import { commit } from "@/server/records/commit";

// These store in a few inserts what thousands of imports and edits would take minutes to.

const run = (text) => execute(sql`${trusted(text)}`);

/** Copies a dataset, edits and all, under each of the names. */
export async function copyDataset(kind, name, names) {
  const dataset = findDataset(await readCatalogue(), kind, name);
  for (const table of VERSIONED_TABLES) {
    const columns = (await storedColumns(table)).filter((column) => column !== "version");
    await run(`
      INSERT INTO ${table} (version, ${columns})
      SELECT original.version + 1 + arrayJoin(range(${names.length})), ${columns} FROM ${table} AS original WHERE original.version = ${dataset.version}
      SETTINGS max_partitions_per_insert_block = 0`);
  }
  await commit((records, write) => {
    for (const [index, copy] of names.entries()) {
      const version = dataset.version + 1 + index;
      publishVersion(records, write, copy, { ...records.get("version", dataset.version), version });
      for (const edit of dataset.edits) write.put("edit", `${version}.${edit.revision}`, { ...edit, version });
    }
  });
}

/** Moves the first row of an unedited dataset of billboards `count` times, ending as `point`. Returns its key. */
export async function moveOften(name, count, point) {
  const { version } = findDataset(await readCatalogue(), "billboards", name);
  const ids = Array.from({ length: count }, (_, index) => 2 ** 32 - 1 - 7 * index);
  const writer = new RowWriter("billboards", STORED_COLUMNS.billboards);
  const steps = ids.map((id, index) => ({ ...point, lat: point.lat + 1e-3 * (count - 1 - index), key: id }));
  await writer.write(
    steps.map(({ key, ...step }) => storedValues("billboards", version, key, pointSchema.parse(step))),
  );
  await writer.finish();
  await commit((_, write) => {
    for (const [index, id] of ids.entries())
      write.put("edit", `${version}.${index + 1}`, {
        version,
        revision: index + 1,
        id,
        adds: true,
        removes: ids[index - 1] ?? 0,
      });
  });
  return ids.at(-1);
}

/** Removes the first `count` rows of an unedited dataset of billboards. */
export async function removeFirst(name, count) {
  const { version } = findDataset(await readCatalogue(), "billboards", name);
  await commit((_, write) => {
    for (let key = 0; key < count; key++)
      write.put("edit", `${version}.${key + 1}`, {
        version,
        revision: key + 1,
        id: 2 ** 31 + key,
        adds: false,
        removes: key,
      });
  });
}
