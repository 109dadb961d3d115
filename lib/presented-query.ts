import { SEARCH_URL } from "./search-url";
import { VERSUS_URL } from "./versus-url";

/** Only what Present reads of an address. A saved plan is presented by its id, so nothing of its brief is needed. */
export function toPresentedQuery(query: string): string {
  const given = new URLSearchParams(query);
  const isRead = (key: string): boolean => Object.hasOwn({ ...SEARCH_URL, ...VERSUS_URL, view: true }, key);
  return given.has("plan") ? "" : String(new URLSearchParams([...given].filter(([key]) => isRead(key))));
}
