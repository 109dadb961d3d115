import type { ValueCount, ValuesRequest } from "@/lib/filter";
import type { Question } from "@/lib/search-request";
import { countValues, dropColumnChoices } from "../conditions/count-values";
import type { Filtered } from "../conditions/find-column";
import { catalogueFor } from "../datasets/catalogue";
import { selectMatches, shareJoin } from "./join";
import { listBillboardSets, resolveScope } from "./resolve-scope";

/** How many matches have each value of a column. */
export async function matchValues(
  question: Question,
  wanted: ValuesRequest,
  signal?: AbortSignal,
): Promise<ValueCount[]> {
  const table: Filtered = {
    kind: "billboards",
    datasets: listBillboardSets(await catalogueFor(question.snapshot), question),
  };
  const filters = dropColumnChoices(wanted.column, question.filters, table);
  const scope = await resolveScope({ ...question, filters }, signal);
  await shareJoin(scope, signal);
  return countValues(table, wanted, (columns) => selectMatches(scope, columns), signal);
}
