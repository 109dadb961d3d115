import {
  type AsyncBuffer,
  type FileMetaData,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
  type SchemaTree,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { Refusal } from "@/lib/refusal";
import { type InputFile, readBytes } from "../input-file";
import { MAX_ROW_GROUP_BYTES, refuseLarger } from "../limits";
import type { Cell, Row, Table } from "../table";
import { findProjection } from "./find-projection";
import { inBatches } from "./in-batches";
import { isCategoryGroup, joinCategories } from "./join-categories";
import { toCell } from "./to-cell";

interface Field {
  path: string[];
  read(value: unknown): Cell;
}

function unreadable(error: unknown): never {
  throw new Refusal(`The Parquet file cannot be read: ${error instanceof Error ? error.message : error}.`);
}

/** Read one row group at a time. Nested fields become columns such as `brand.names.primary`. */
export async function parquetTable(input: InputFile): Promise<Table> {
  const file: AsyncBuffer = {
    byteLength: input.size,
    slice: async (start, end = input.size) => (await readBytes(input, start, end - start)).buffer,
  };
  const metadata = await parquetMetadataAsync(file).catch(unreadable);
  for (const group of metadata.row_groups) {
    refuseLarger(
      "A row group",
      Number(group.total_byte_size),
      MAX_ROW_GROUP_BYTES,
      "Write the file with smaller row groups.",
    );
  }
  const topLevel = parquetSchema(metadata).children;
  const fields = topLevel.flatMap((column) => {
    const project = findProjection(findStatedCrs(metadata, column));
    return listFields(column, (value) => toCell(value, project));
  });
  return {
    headers: fields.map(({ path }) => path.join(".")),
    async *read() {
      const scan = await parquetScan({ file, metadata, compressors, utf8: false }).catch(unreadable);
      for (const range of scan.ranges) {
        const columns: Record<string, ArrayLike<unknown>> = Object.create(null);
        for (const { element } of topLevel)
          columns[element.name] = await scan.readColumn({ column: element.name, ...range }).catch(unreadable);
        const rowAt = (index: number): Row => ({
          line: range.rowStart + index + 1,
          cells: fields.map(({ path, read }) => read(valueAt(columns[path[0] ?? ""]?.[index], path))),
        });
        for (const rows of inBatches(range.rowEnd - range.rowStart, rowAt))
          yield { rows, progress: (rows.at(-1)?.line ?? 0) / Number(metadata.num_rows) };
      }
    },
  };
}

/** Structs are opened; lists and maps stay whole. */
function listFields({ element, children, path }: SchemaTree, read: Field["read"]): Field[] {
  const isStruct =
    children.length > 0 && !element.converted_type && !element.logical_type && element.repetition_type !== "REPEATED";
  if (!isStruct) return [{ path, read }];
  const inner = children.flatMap((child) => listFields(child, read));
  return isCategoryGroup(children.map((child) => child.element.name))
    ? [{ path, read: joinCategories }, ...inner]
    : inner;
}

/** From GeoParquet's metadata, or else from Parquet's own geometry type, which may point to a key of the metadata. */
function findStatedCrs({ key_value_metadata: pairs }: FileMetaData, { element }: SchemaTree): unknown {
  const readKey = (wanted: string): string | undefined => pairs?.find(({ key }) => key === wanted)?.value;
  const ofType = element.logical_type && "crs" in element.logical_type ? element.logical_type.crs : undefined;
  return (
    JSON.parse(readKey("geo") || "{}")?.columns?.[element.name]?.crs ??
    (ofType?.startsWith("projjson:") ? readKey(ofType.slice("projjson:".length)) : ofType)
  );
}

function valueAt(top: unknown, path: string[]): unknown {
  return path.length === 1
    ? top
    : path.slice(1).reduce((value, field) => (value as Record<string, unknown> | null)?.[field], top);
}
