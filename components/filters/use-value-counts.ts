import type { UseQueryResult } from "@tanstack/react-query";
import type { Input } from "@/lib/contracts";
import type { ValueCount } from "@/lib/filter";
import type { Question } from "@/lib/search-request";
import { useOperation } from "../data/use-operation";

/** The rows in which a column's values are counted: a search's matches, its places, or what is nearby. */
export type Counted = { dependsOn?: unknown } & (
  | { operation: "matchValues" | "placeValues"; of: Question }
  | { operation: "nearbyValues"; of: Input<"nearby"> }
);

/** The last answer stays while the next loads, so a component that calls this is keyed by its column. */
export function useValueCounts(
  counted: Counted | undefined,
  column: string,
  text: string,
): UseQueryResult<ValueCount[]> {
  const input = counted && column ? { of: counted.of, column, text } : undefined;
  const operation = counted?.operation ?? "matchValues";
  return useOperation(operation, input as Input<Counted["operation"]> | undefined, { dependsOn: counted?.dependsOn });
}
