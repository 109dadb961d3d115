import type { ValueCount, ValuesRequest } from "@/lib/filter";
import type { Question } from "@/lib/search-request";
import { countValues, dropColumnChoices } from "./filter-sql";
import { matches } from "./matches";
import { resolveScope } from "./resolve-scope";

/** How many matches have each value of a column. */
export async function matchValues(
  question: Question,
  wanted: ValuesRequest,
  signal?: AbortSignal,
): Promise<ValueCount[]> {
  const scope = await resolveScope(
    { ...question, filters: dropColumnChoices(wanted.column, question.filters) },
    signal,
  );
  return countValues(
    { kind: "billboards", datasets: scope.billboardSets },
    wanted,
    (columns) => matches(scope, columns),
    signal,
  );
}
