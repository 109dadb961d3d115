import { PLAN_URL } from "./plan-url";
import { SEARCH_URL } from "./search-url";
import { VERSUS_URL } from "./versus-url";

/** Marks an address whose brief was taken off. */
export const WAS_BRIEF = "was-brief";

const keep = (query: URLSearchParams, isKept: (key: string) => boolean): URLSearchParams =>
  new URLSearchParams([...query].filter(([key]) => isKept(key)));

/** Only what Present reads of an address. A saved plan is presented by its id, so nothing of its brief is needed. */
export function toPresentedQuery(query: string): string {
  const given = new URLSearchParams(query);
  const isRead = (key: string): boolean => Object.hasOwn({ ...SEARCH_URL, ...VERSUS_URL, view: true }, key);
  return given.has("plan") ? "" : String(keep(given, isRead));
}

/** Where a presenter goes from a planner's address for the Search page, if that holds a plan or a brief. */
export function redirectPresenter(given: URLSearchParams): string | undefined {
  if (given.has("plan") && given.has("revision"))
    return `/present?${keep(given, (key) => ["plan", "revision", "units", "theme"].includes(key))}`;
  const rest = keep(given, (key) => !Object.hasOwn(PLAN_URL, key));
  if (rest.size === given.size) return undefined;
  if (given.get("view") === "Plan") rest.set(WAS_BRIEF, "");
  rest.delete("view");
  return `/?${rest}`;
}
