import type { DatasetRef } from "@/lib/dataset";

export function downloadLink(what: "rows" | "rejects", { kind, name }: DatasetRef): string {
  return `/api/datasets/${what}?${new URLSearchParams({ kind, name })}`;
}
