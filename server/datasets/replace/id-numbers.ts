import { selectFresh } from "../../clickhouse/select";
import { param, sql, trusted } from "../../clickhouse/sql";
import type { StoredDataset } from "../catalogue";

/** Stands before the number that a replacement gives to a row whose id is blank. A first import writes "line ". */
export const NEW_ID_PREFIX = "new ";

export const isMadeUpId = (id: string): boolean => /^(line|new) \d+$/.test(id);

/** The number in an id that is, or could be, one of ours. Otherwise 0. */
export const ID_NUMBER = sql`toUInt64OrZero(extract(id, '^(?:line |new )?([0-9]{1,15})$'))`;

/** The highest number that the dataset has ever had as an id, in an import or an edit. */
export async function findLastId({ kind, version, lastId = 0 }: StoredDataset): Promise<number> {
  const [row] = await selectFresh<{ last: number }>(
    sql`SELECT max(${ID_NUMBER}) AS last FROM ${trusted(kind)} WHERE version = ${param("UInt64", version)}`,
    { lane: "heavy" },
  );
  return Math.max(lastId, row?.last ?? 0);
}
