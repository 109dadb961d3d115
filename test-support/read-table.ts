import { openTable } from "@/server/ingest/formats/open-table";
import { openInputFile } from "@/server/ingest/input-file";
import { scratchFile } from "./fixtures";

/** A file's rows as its format gives them. Where the format names its columns, `records` has the cells by name. */
export async function readTable(content, options = {}) {
  const file = await openInputFile(scratchFile(content));
  try {
    const table = await openTable(file, { kind: "places", map: {}, ...options });
    const rows = [];
    for await (const batch of table.read()) rows.push(...batch.rows);
    const cells = rows.map((row) => row.cells);
    const records = cells.map((row) => Object.fromEntries((table.headers ?? []).map((name, at) => [name, row[at]])));
    return { ...table, rows, cells, records };
  } finally {
    await file.handle.close();
  }
}
