import type { ReadOptions } from "@/lib/import-options";
import type { ImportPreview } from "@/lib/import-preview";
import { Refusal } from "@/lib/refusal";
import type { StoredDataset } from "../datasets/catalogue";
import { openTable } from "./formats/open-table";
import type { InputFile } from "./input-file";
import { previewFile } from "./preview-file";
import type { Table } from "./table";

export type ImportSource = InputFile | StoredDataset;

export interface OpenSource {
  table: Table;
  options: ReadOptions;
  source: string;
}

export const nameSource = (source: ImportSource): string => ("handle" in source ? source.name : source.source);

function requireFile(source: ImportSource): InputFile {
  if ("handle" in source) return source;
  throw new Refusal("A stored dataset cannot be mapped again yet.");
}

export async function openSource(source: ImportSource, options: ReadOptions, _name?: string): Promise<OpenSource> {
  return { table: await openTable(requireFile(source), options), options, source: nameSource(source) };
}

export async function previewSource(
  source: ImportSource,
  options: ReadOptions,
  _name?: string,
  signal?: AbortSignal,
): Promise<ImportPreview> {
  return previewFile(requireFile(source), options, signal);
}
