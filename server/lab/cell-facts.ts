import { cellToLatLng, getResolution } from "h3-js";
import { boundsOfPoint, padBounds } from "@/lib/geo/bounds";
import { farthestM, MAX_RESOLUTION, MIN_RESOLUTION, RESOLUTIONS } from "@/lib/geo/ring";
import type { CellFacts } from "@/lib/lab";
import { Refusal } from "@/lib/refusal";
import { cellColumn, insideBounds } from "../clickhouse/columns";
import { selectOne } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import { billboardCondition, type Scope } from "../search";

export async function cellFacts(scope: Scope, cell: string, signal?: AbortSignal): Promise<CellFacts> {
  const resolution = getResolution(cell);
  if (!RESOLUTIONS.includes(resolution))
    throw new Refusal(
      `Cells are stored at resolutions ${MIN_RESOLUTION} to ${MAX_RESOLUTION}, and this one is at ${resolution}.`,
    );
  const [lat, lon] = cellToLatLng(cell);
  const index = sql`stringToH3(${param("String", cell)})`;
  const inside = sql`${insideBounds(padBounds(boundsOfPoint({ lat, lon }), farthestM({ resolution, k: 0 })))} AND ${cellColumn(resolution)} = ${index}`;
  return selectOne(
    sql`
      SELECT h3ToString(${index}) AS cell, h3GetResolution(${index}) AS resolution, h3CellAreaM2(${index}) AS areaM2,
        toBool(h3IsPentagon(${index})) AS isPentagon,
        (SELECT count() FROM billboards WHERE ${await billboardCondition(scope)} AND ${inside}) AS billboards,
        (SELECT count() FROM places WHERE ${placeCondition(scope.circles)} AND ${inside}) AS places`,
    { signal },
  );
}
