import { allOf, param, type Sql, sql } from "../clickhouse/sql";

const TEXT = sql`arrayStringConcat(arrayConcat([id, name, toString(brand), toString(category), toString(market)], mapValues(extra)), ' ')`;

/** Holds for the rows of `places` that have each of the words in some text. */
export const placeContainsSql = (words: string[]): Sql =>
  allOf(...words.map((word) => sql`positionCaseInsensitiveUTF8(${TEXT}, ${param("String", word)}) > 0`));
