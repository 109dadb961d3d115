import type { DatasetRef } from "@/lib/dataset";
import { operationUrl } from "../data/call-operation";

export function downloadLink(what: "rows" | "rejects", { kind, name, id }: DatasetRef & { id?: string }): string {
  return operationUrl(what, { kind, name: id ?? name });
}
