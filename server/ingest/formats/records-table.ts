import { MAX_READ_COLUMNS } from "../limits";
import type { Cell, Row, Table } from "../table";
import { inBatches } from "./in-batches";

/** Cells by their column's name. */
export type NamedCells = Map<string, Cell>;

/** For formats whose records each name their own columns. A first pass finds them all. */
export async function recordsTable(
  readRecords: () => AsyncGenerator<{ records: NamedCells[]; progress: number }>,
): Promise<Table & { headers: string[] }> {
  const names = new Set<string>();
  for await (const { records } of readRecords()) {
    for (const record of records) for (const name of record.keys()) names.add(name);
    if (names.size > MAX_READ_COLUMNS) break;
  }
  const headers = [...names];
  return {
    headers,
    async *read() {
      let line = 0;
      for await (const { records, progress } of readRecords()) {
        const rowAt = (index: number): Row => ({
          line: ++line,
          cells: headers.map((name) => records[index]?.get(name) ?? ""),
        });
        for (const rows of inBatches(records.length, rowAt)) yield { rows, progress };
      }
    },
  };
}
