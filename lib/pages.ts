import { ROLES, type Role } from "./team";

/** The team's pages, each with the least role that has a use for it. The operations are what guard the data. */
const PAGES = [
  { path: "/", label: "Search", role: "presenter" },
  { path: "/plans", label: "Plans", role: "presenter" },
  { path: "/lab", label: "Ring lab", role: "planner" },
  { path: "/datasets", label: "Datasets", role: "planner" },
  { path: "/reference", label: "API", role: "planner" },
  { path: "/team", label: "Team", role: "admin" },
] as const;
type Page = (typeof PAGES)[number];

export const listPages = (role: Role): Page[] =>
  PAGES.filter((page) => ROLES.indexOf(page.role) <= ROLES.indexOf(role));

export const isPageClosed = (role: Role, path: string): boolean =>
  PAGES.some((page) => page.path === path && !listPages(role).includes(page));
