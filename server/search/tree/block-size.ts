// ClickHouse counts a block in rows. A row that carries a long list of circles needs smaller blocks to stay in memory.

import { BLOCK_ROWS } from "../../clickhouse/settings";
import { type Sql, sql, trusted } from "../../clickhouse/sql";
import type { Circles } from "../../conditions/circles";

/** The nodes that so few circles enter would be one block, and one thread would measure every billboard in them. */
const FEW_CIRCLES = 10_000;
const SHARED_ROWS = 512;

/** Each ends a subquery: one whose rows carry lists, one inside it whose rows do not, and one that threads share. */
export function sizeBlocks({ count, meanM }: Circles): Record<"withLists" | "flat" | "shared", Sql> {
  const rows = Math.max(64, Math.floor(4e9 / ((1 + count) * Math.max(1, meanM / 1000))));
  const setting = (size: number): Sql => (rows < BLOCK_ROWS ? blocksOf(size) : sql``);
  const flat = setting(BLOCK_ROWS);
  return { withLists: setting(rows), flat, shared: count <= FEW_CIRCLES ? blocksOf(SHARED_ROWS) : flat };
}

/** Ends a subquery. Those inside it inherit the size. */
export const blocksOf = (rows: number): Sql => trusted(`SETTINGS max_block_size = ${rows}`);
