import { type AsyncBuffer, parquetMetadataAsync, parquetScan, parquetSchema, type SchemaTree } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { Refusal } from "@/lib/refusal";
import { type InputFile, readBytes } from "../input-file";
import { MAX_ROW_GROUP_BYTES, refuseLarger } from "../limits";
import type { Row, Table } from "../table";
import { inBatches } from "./in-batches";
import { toCell } from "./to-cell";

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
  const paths = topLevel.flatMap(leafPaths);
  return {
    headers: paths.map((path) => path.join(".")),
    async *read() {
      const scan = await parquetScan({ file, metadata, compressors, utf8: false }).catch(unreadable);
      for (const range of scan.ranges) {
        const columns: Record<string, ArrayLike<unknown>> = Object.create(null);
        for (const { element } of topLevel)
          columns[element.name] = await scan.readColumn({ column: element.name, ...range }).catch(unreadable);
        const rowAt = (index: number): Row => ({
          line: range.rowStart + index + 1,
          cells: paths.map((path) => toCell(valueAt(columns[path[0] ?? ""]?.[index], path))),
        });
        for (const rows of inBatches(range.rowEnd - range.rowStart, rowAt))
          yield { rows, progress: (rows.at(-1)?.line ?? 0) / Number(metadata.num_rows) };
      }
    },
  };
}

/** Structs are opened; lists and maps stay whole. */
function leafPaths({ element, children, path }: SchemaTree): string[][] {
  const isStruct =
    children.length > 0 && !element.converted_type && !element.logical_type && element.repetition_type !== "REPEATED";
  return isStruct ? children.flatMap(leafPaths) : [path];
}

function valueAt(top: unknown, path: string[]): unknown {
  return path.length === 1
    ? top
    : path.slice(1).reduce((value, field) => (value as Record<string, unknown> | null)?.[field], top);
}
