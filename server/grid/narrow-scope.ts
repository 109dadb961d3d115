import { type GridView, listSoughtWords } from "@/lib/grid";
import { onlyBillboards, type Scope } from "../search";

/** The matches that a grid shows. */
export function narrowScope(scope: Scope, { find, group }: Omit<GridView, "source">): Scope {
  const words = listSoughtWords(find);
  const found = words.length > 0 ? onlyBillboards(scope, { kind: "contains", words }) : scope;
  return group ? onlyBillboards(found, { kind: "equals", field: group.by, value: group.label }) : found;
}
