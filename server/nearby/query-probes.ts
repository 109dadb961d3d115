import { chordLimitM } from "@/lib/geo/chord";
import { toEcef } from "@/lib/geo/ecef";
import { jsonParam } from "../clickhouse/json-param";
import { selectFresh } from "../clickhouse/select";
import { allOf, param, sql, trusted } from "../clickhouse/sql";
import { conditionSql } from "../conditions/condition-sql";
import { selectRows } from "../datasets/select-rows";
import {
  chooseAncestorRing,
  type Found,
  foundColumns,
  listPrefixes,
  type Probe,
  prefixSql,
  type Target,
} from "./probe";

type Packed = [chordM: number, id: string, key: number, name: string, description: string, lat: number, lon: number];

/** Answers many probes with one join on their rings. The answers are in the probes' order. */
export async function queryProbes(
  { dataset, conditions }: Target,
  probes: Probe[],
  signal?: AbortSignal,
): Promise<Found[]> {
  const ring = chooseAncestorRing(Math.max(...probes.map(({ radiusM }) => radiusM)));
  const limit = param("UInt32", Math.max(1, ...probes.map((probe) => probe.limit)));
  const prefixes = probes.map(({ at }) => listPrefixes(at, ring));
  const circles = jsonParam(
    "Array(Tuple(UInt32, Tuple(Float64, Float64, Float64), Float64, Array(UInt64)))",
    probes.map(({ at, radiusM }, index) => [index, toEcef(at), chordLimitM(radiusM), prefixes[index]]),
  );
  const isInRings = sql`${prefixSql(ring)} IN ${jsonParam("Array(UInt64)", [...new Set(prefixes.flat())])}`;
  const groups = await selectFresh<{ probe: number; matched: number; nearest: Packed[] }>(
    sql`
      SELECT probe, count() AS matched,
        groupArraySorted(${limit})((L2Distance((x, y, z), centre) AS chordM, id, key, name, description, lat, lon)) AS nearest
      FROM (
        SELECT ${prefixSql(ring)} AS prefix, x, y, z, ${foundColumns(dataset.kind)} FROM ${trusted(dataset.kind)}
        WHERE ${allOf(selectRows([dataset]), isInRings, ...conditions.map(conditionSql))}) AS points
      JOIN (
        SELECT circle.1 AS probe, circle.2 AS centre, circle.3 AS rim, arrayJoin(circle.4) AS prefix
        FROM (SELECT arrayJoin(${circles}) AS circle)) AS circles USING prefix
      WHERE chordM <= rim GROUP BY probe`,
    { signal },
  );
  const found: Found[] = probes.map(() => ({ matched: 0, rows: [] }));
  for (const { probe, matched, nearest } of groups) {
    const rows = nearest.map(([chordM, id, key, name, description, lat, lon]) => ({
      chordM,
      id,
      key,
      name,
      description,
      lat,
      lon,
    }));
    found[probe] = { matched, rows };
  }
  return found;
}
