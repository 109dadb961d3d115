import { allOf, type Sql, sql } from "../clickhouse/sql";
import { hasWordSql } from "../conditions/condition-sql";

const TEXT = sql`arrayStringConcat(arrayConcat([id, name, toString(brand), toString(category), toString(market)], mapValues(extra)), ' ')`;

/** Holds for the rows of `places` that have each of the words in some text. */
export const placeContainsSql = (words: string[]): Sql => allOf(...words.map((word) => hasWordSql(TEXT, word, words)));
