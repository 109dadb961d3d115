import iconv from "iconv-lite";
// This build takes its bytes from any reader, and brings no decoder of its own.
import { openShp } from "shapefile/dist/shapefile.js";
import type { ReadOptions } from "@/lib/import-options";
import { isRefusal, Refusal } from "@/lib/refusal";
import { type ByteSource, CHUNK_BYTES } from "../../input-file";
import { MAX_FEATURE_BYTES, refuseLarger } from "../../limits";
import { estimateBytes, type Row, type RowBatch, type Table } from "../../table";
import { findProjection, type Projection } from "../find-projection";
import type { Zip, ZipEntry } from "../open-zip";
import { toCell } from "../to-cell";
import { type Dbf, openDbf } from "./open-dbf";

function refuseDamaged(error?: unknown): never {
  throw isRefusal(error) ? error : new Refusal("The shapefile is damaged, or its .shp and .dbf files do not match.");
}

export async function shapefileTable(zip: Zip, shapes: ZipEntry, options: ReadOptions): Promise<Table> {
  const findPart = (extension: string): ZipEntry | undefined =>
    zip.get(shapes.name.toLowerCase().replace(/shp$/, extension));
  const attributes = findPart("dbf");
  if (!attributes) throw new Refusal(`The zip file has "${shapes.name}" but not its .dbf file. Zip them together.`);
  const project = findProjection(await readLine(findPart("prj")));
  // ArcGIS writes "ANSI 1252" or "88591", and QGIS may write "System".
  const codePage = (await readLine(findPart("cpg")))
    .replace(/^(ANSI|OEM) /i, "")
    .replace(/^8859/, "ISO-8859-")
    .replace(/^65001$/, "UTF-8")
    .replace(/^\d+$/, "cp$&");
  const stated = options.encoding ?? (iconv.encodingExists(codePage) ? codePage : undefined);
  const dbf = await openDbf(attributes, stated).catch(refuseDamaged);
  return { headers: [...dbf.headers, "geometry"], encoding: dbf.encoding, read: () => readRows(shapes, dbf, project) };
}

async function readLine(part: ByteSource | undefined): Promise<string> {
  for await (const chunk of part?.read() ?? []) return chunk.toString().trim();
  return "";
}

async function* readRows(shapes: ByteSource, dbf: Dbf, project: Projection | undefined): AsyncGenerator<RowBatch> {
  const chunks = shapes.read();
  let rows: Row[] = [];
  let [line, batchBytes, shapeBytes] = [0, 0, 0];
  async function read(): Promise<IteratorResult<Buffer>> {
    refuseLarger(`Feature ${line + 1}`, shapeBytes, MAX_FEATURE_BYTES);
    const next = await chunks.next();
    shapeBytes += next.value?.length ?? 0;
    return next;
  }
  try {
    const geometries = await openShp({ read });
    for await (const cells of dbf.read()) {
      if (line === dbf.count) break;
      shapeBytes = 0;
      const { done, value } = await geometries.read();
      if (done) refuseDamaged();
      line++;
      if (!cells) continue;
      const row = { line, cells: [...cells, toCell(value, project) || "none"] };
      rows.push(row);
      batchBytes += estimateBytes(row);
      if (batchBytes < CHUNK_BYTES) continue;
      yield { rows, progress: line / dbf.count };
      [rows, batchBytes] = [[], 0];
    }
    if (line < dbf.count || !(await geometries.read()).done) refuseDamaged();
    yield { rows, progress: 1 };
  } catch (error) {
    refuseDamaged(error);
  } finally {
    await chunks.return(undefined);
  }
}
