import type { DatasetKind } from "@/lib/dataset-kind";
import { distinctNames } from "@/lib/distinct-names";
import { FIELDS_BY_KIND } from "@/lib/fields";

/** Headers for kept columns. None is a field's name, even where that field is left out, or an import would take it for the field. */
export function nameKeptColumns(kind: DatasetKind, ownHeaders: string[], kept: string[]): string[] {
  const reserved = new Set([...ownHeaders, ...FIELDS_BY_KIND[kind], ...(kind === "billboards" ? ["currency"] : [])]);
  // Columns whose names are free go first, so that they keep them.
  const free = kept.filter((header) => !reserved.has(header));
  const clashing = kept.filter((header) => reserved.has(header));
  const renamed = distinctNames([...reserved, ...free, ...clashing]).slice(reserved.size + free.length);
  return kept.map((header) => renamed[clashing.indexOf(header)] ?? header);
}
