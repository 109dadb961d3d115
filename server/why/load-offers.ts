import type { Billboard } from "@/lib/search-result";
import type { BillboardKey } from "@/lib/why";
import { select } from "../clickhouse/select";
import { type Sql, sql } from "../clickhouse/sql";
import { centsSql } from "../conditions/price-sql";
import { ruleBitsSql } from "../plan/select-candidates";
import { toRowRef } from "../plan/sent-plan";
import { billboardColumns, selectListed, UNIT_KEY } from "../search";
import type { OpenPlan } from "./open-plan";

/** A billboard as a plan would buy it. `kind` has a bit for each spend rule that it meets. */
export type Offer = Billboard & { version: number; cents: number; kind: number; shared: string };

/** An unpriced one has 0 cents. */
export const offerColumns = ({ scope, brief }: OpenPlan): Sql =>
  sql`${billboardColumns(scope)}, version, ifNull(${centsSql(brief.pricing)}, 0) AS cents, ${ruleBitsSql(brief)} AS kind, ${UNIT_KEY} AS shared`;

/** In no order. */
export async function loadOffers(open: OpenPlan, billboards: BillboardKey[], signal?: AbortSignal): Promise<Offer[]> {
  if (billboards.length === 0) return [];
  const rows = billboards.map((billboard) => toRowRef(open.scope, billboard));
  return select(sql`SELECT ${offerColumns(open)} FROM billboards WHERE ${selectListed(open.scope, rows)}`, { signal });
}

/** As `UNIT_KEY`. */
export const foldUnit = (unit = ""): string => unit.toLowerCase().replace(/^0+/, "");
