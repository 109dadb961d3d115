import { param, sql } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { chooseContenders } from "../datasets/contenders";
import { countHiddenImports, selectImported } from "../datasets/select-rows";
import type { StoredRecord } from "../records/record-types";
import { prepareTree } from "../search";

/** Makes what a search of the restored billboards needs besides their rows. */
export async function prepareSearches(records: StoredRecord[]): Promise<void> {
  const allEdits = records.flatMap(({ kind, value }) => (kind === "edit" ? [value] : []));
  for (const { kind, value } of records) {
    if (kind !== "version" || value.kind !== "billboards") continue;
    const edits = allEdits.filter(({ version }) => version === value.version);
    await prepareTree({ ...value, edits });
    if (countHiddenImports(edits) === 0) continue;
    // The backup left out the removed contenders, and a list relies on there being enough.
    await execute(sql`ALTER TABLE contenders DROP PARTITION ${param("UInt64", value.version)}`);
    await chooseContenders(selectImported(value.version));
  }
}
