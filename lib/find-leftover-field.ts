import type { Dataset } from "./dataset";

/** The amount whose column this is. Such a column is kept only for its cells that are no numbers, such as "TBD". */
export function findLeftoverField(
  { fieldHeaders }: Pick<Dataset, "fieldHeaders">,
  header: string,
): "reach" | "cost" | undefined {
  return (["reach", "cost"] as const).find((field) => fieldHeaders?.[field] === header);
}
