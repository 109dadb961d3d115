import { wellFormed } from "@/lib/well-formed";

/** A row as ClickHouse reads it. JSON escapes a lone surrogate, which ClickHouse would refuse. */
export function jsonRow(row: unknown): string {
  const json = JSON.stringify(row);
  return json.includes("\\ud") ? JSON.stringify(wellFormed(row)) : json;
}
