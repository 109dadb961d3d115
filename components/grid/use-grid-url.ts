import { type Nullable, useQueryStates } from "nuqs";
import { GRID_URL, type GridUrl } from "@/lib/grid-url";
import { SEARCH_URL } from "@/lib/search-url";

const ADDRESS = { ...GRID_URL, page: SEARCH_URL.page };

export type ChangeGridUrl = (values: Partial<Nullable<GridUrl>>) => void;

/** Back undoes each change but a word typed in the find box. Any of them starts from the first row. */
export function useGridUrl(): [GridUrl, ChangeGridUrl] {
  const [url, setUrl] = useQueryStates(ADDRESS);
  return [url, (values) => void setUrl({ ...values, page: null }, { history: "find" in values ? "replace" : "push" })];
}
