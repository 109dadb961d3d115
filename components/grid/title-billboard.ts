import type { Dataset } from "@/lib/dataset";
import type { Billboard } from "@/lib/search-result";

/** Its name, or else its id. An import gives a row with no id the number of its line, which is no title by itself. */
export function titleBillboard(
  { name, id }: Pick<Billboard, "name" | "id">,
  dataset: Pick<Dataset, "fieldHeaders"> | undefined,
): string {
  if (name) return name;
  const hasNoIds = !!dataset?.fieldHeaders && !dataset.fieldHeaders.id;
  const [, line] = (hasNoIds ? /^(\d+)$/ : /^line (\d+)$/).exec(id) ?? [];
  return line ? `Unnamed, line ${line} of its file` : id;
}
