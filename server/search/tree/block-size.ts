// ClickHouse counts a block in rows. A row that carries a long list of circles needs smaller blocks to stay in memory.

import { BLOCK_ROWS } from "../../clickhouse/settings";
import { type Sql, sql, trusted } from "../../clickhouse/sql";
import type { Circles } from "../../conditions/circles";

/** Each ends a subquery: one whose rows carry lists, and one inside it whose rows do not. */
export function sizeBlocks({ count, meanM }: Circles): Record<"withLists" | "flat", Sql> {
  const rows = Math.max(64, Math.floor(4e9 / ((1 + count) * Math.max(1, meanM / 1000))));
  const setting = (size: number): Sql => (rows < BLOCK_ROWS ? trusted(`SETTINGS max_block_size = ${size}`) : sql``);
  return { withLists: setting(rows), flat: setting(BLOCK_ROWS) };
}
