import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { importOptionsSchema } from "@/lib/import-options";
import { searchRequestSchema } from "@/lib/search-request";
import { selectFresh } from "@/server/clickhouse/select";
import { sql, trusted } from "@/server/clickhouse/sql";
import { findDataset, readCatalogue } from "@/server/datasets/catalogue";
import { selectRows } from "@/server/datasets/select-rows";
import { unpackGzip } from "@/server/ingest/formats/unpack-gzip";
import { openInputFile } from "@/server/ingest/input-file";
import { search } from "@/server/search";
import { importFile } from "./import-file";
import { toCsv } from "./synthetic-points";

export const scratchFolder = () => mkdtempSync(join(process.env.TEST_SCRATCH, "case-"));

export function scratchFile(content, name = "file.csv") {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

export async function importContent(kind, name, content, more = {}, controls = {}) {
  const options = importOptionsSchema.parse({ kind, name, ...more });
  const file = await unpackGzip(await openInputFile(scratchFile(content)));
  try {
    return await importFile(file, options, controls);
  } finally {
    await file.handle.close();
  }
}

/** Imports a world's billboards and places under one name. */
export async function importWorld(name, { billboards, places }) {
  await importContent("billboards", name, toCsv(billboards));
  await importContent("places", name, toCsv(places));
}

export const requestFor = (name, more = {}) =>
  searchRequestSchema.parse({ billboards: [name], places: name, radiusM: 1000, ...more });

export const searchIn = (name, more = {}) => search(requestFor(name, more));

export async function storedRows(kind, name) {
  const dataset = findDataset(await readCatalogue(), kind, name);
  const own = kind === "billboards" ? "reach, cost, format, vendor" : "brand, category";
  return selectFresh(
    sql`SELECT id, name, lat, lon, market, extra, ${trusted(own)} FROM ${trusted(kind)} WHERE ${selectRows([dataset])} ORDER BY key`,
  );
}
