import { type inferParserType, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { GROUPINGS } from "./grid";

/** How the grid is viewed. None of it is part of a search or a plan. */
export const GRID_URL = {
  /** A column's id, after a minus for descending: "-cpm", or "file:Lit" for a column of the file. */
  sort: parseAsString,
  find: parseAsString.withDefault(""),
  subtotal: parseAsStringLiteral(GROUPINGS),
  /** The subtotal whose rows are shown. Empty for those that state none. */
  group: parseAsString,
};
export type GridUrl = inferParserType<typeof GRID_URL>;
