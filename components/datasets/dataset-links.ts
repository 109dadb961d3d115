import type { DatasetRef } from "@/lib/dataset";

export function downloadLink(what: "rows" | "rejects", { kind, name }: DatasetRef): string {
  return `/api/v1/datasets/${what}?${new URLSearchParams({ kind, name })}`;
}
