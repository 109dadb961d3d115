import { Refusal } from "@/lib/refusal";
import { select } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import type { Circles, OwnRadii, RadiusColumn } from "./circles";
import { ownRadius, placeCondition } from "./circles-sql";
import { textSql } from "./column-sql";
import type { TextColumn } from "./condition";
import { findColumns } from "./find-column";
import { type CellGroup, groupCells, type RadiusSums, readCells } from "./read-radius-cells";

type Places = Pick<Circles, "placeSet" | "conditions">;

export interface MeasuredRadii {
  places: number;
  own: RadiusSums[];
  column?: RadiusColumn | undefined;
}

/** Counts the places and sums up their own radii, in one query that does not depend on the search's radius. */
export async function measureRadii(
  places: Places,
  rules: OwnRadii["rules"],
  columnName: string | undefined,
  signal?: AbortSignal,
): Promise<MeasuredRadii> {
  const ruled = ownRadius({ ownRadii: { rules } });
  const chosen = sql`places WHERE ${placeCondition(places)}`;
  if (columnName === undefined) {
    const groups = await select<RuledGroup>(
      sql`SELECT ${ruled} AS ruledM, count() AS count FROM ${chosen} GROUP BY ruledM`,
      { signal },
    );
    return { places: countPlaces(groups), own: sumRuled(groups) };
  }

  const column = findRadiusColumn(places, columnName);
  const groups = await select<CellGroup>(groupCells(textSql(column), ruled, chosen), { lane: "list", signal });
  const filled = groups.filter(({ example }) => example.cell !== "");
  const { own, ...reading } = readCells(filled, "header" in column ? column.header : columnName);
  return {
    places: countPlaces(groups),
    own: [...sumRuled(groups), ...own],
    column: filled.length > 0 ? { column, ...reading } : undefined,
  };
}

interface RuledGroup {
  ruledM: number | null;
  count: number;
}

const countPlaces = (groups: RuledGroup[]): number => groups.reduce((sum, { count }) => sum + count, 0);

function sumRuled(groups: RuledGroup[]): RadiusSums[] {
  return groups.flatMap(({ ruledM, count }) =>
    ruledM ? { count, widestM: ruledM, squares: count * ruledM ** 2 } : [],
  );
}

function findRadiusColumn({ placeSet }: Places, name: string): TextColumn {
  const [found] = findColumns({ kind: "places", datasets: [placeSet] }, name);
  if (found?.column.kind === "text") return found.column.text;
  throw new Refusal(`The column "${name}" does not hold radii.`);
}
