import { type Bounds, boundsOfPoint, type LatLon, padBounds, widthDegrees, wrapLon } from "@/lib/geo/bounds";
import type { Ring } from "@/lib/geo/ring";
import { cellColumn, float, insideBounds } from "../clickhouse/columns";
import { selectOne } from "../clickhouse/select";
import { joinSql, param, type Sql, sql } from "../clickhouse/sql";
import { cellAt } from "../search";

/** One way to find candidates near a probe, on a table whose `sort_key` suits it. */
export interface IndexKind {
  name: string;
  keyName: string;
  sortKey: Sql;
  keyType: Sql;
  condition: Sql;
  boxes: Bounds[];
  cells: string[];
}

const anyOf = (conditions: Sql[]): Sql => sql`(${joinSql(conditions, " OR ")})`;

export async function indexKinds(at: LatLon, radiusM: number, ring: Ring): Promise<IndexKind[]> {
  const box = padBounds(boundsOfPoint(at), radiusM);
  const byLat = { keyName: "latitude", sortKey: sql`lat`, keyType: sql`Float64`, cells: [] };
  const geohashes = [4, 5, 6].flatMap((length) => [geohash(at, length, false), geohash(at, length, true)]);
  return [
    { ...byLat, name: "Full scan", keyName: "none", condition: sql`1`, boxes: [] },
    {
      ...byLat,
      name: "Bounding box",
      condition: insideBounds(box, sql`sort_key`),
      boxes: [box],
    },
    ...geohashes,
    quadkeys(box),
    await h3(at, ring),
  ];
}

function geohash(at: LatLon, length: number, withNeighbours: boolean): IndexKind {
  // Five bits per character, of which longitude takes the first.
  const [width, height] = [360 / 2 ** Math.ceil(2.5 * length), 180 / 2 ** Math.floor(2.5 * length)];
  const steps = withNeighbours ? [-1, 0, 1] : [0];
  const [west, south] = [
    Math.floor(Math.min(at.lon, 180 - width / 2) / width) * width,
    Math.floor(Math.min(at.lat, 90 - height / 2) / height) * height,
  ];
  const centres = steps
    .flatMap((row) =>
      steps.map((column) => ({ lon: wrapLon(west + (column + 0.5) * width), lat: south + (row + 0.5) * height })),
    )
    .filter(({ lat }) => Math.abs(lat) < 90);
  return {
    name: `Geohash ${length}${withNeighbours ? " and neighbours" : ""}`,
    keyName: "geohash",
    sortKey: sql`geohashEncode(lon, lat, 8)`,
    keyType: sql`String`,
    condition: anyOf(
      centres.map(
        ({ lat, lon }) =>
          sql`startsWith(sort_key, geohashEncode(${float(lon)}, ${float(lat)}, ${param("UInt8", length)}))`,
      ),
    ),
    boxes: centres.map(({ lat, lon }) => ({
      west: lon - width / 2,
      east: lon + width / 2,
      south: lat - height / 2,
      north: lat + height / 2,
    })),
    cells: [],
  };
}

const QUADKEY_LEVEL = 24;
const MERCATOR_LIMIT = 85.0511;

/** The map tiles that cover the box, at most four across. Each is one range of keys. */
function quadkeys(box: Bounds): IndexKind {
  const level = Math.max(0, Math.floor(Math.log2((3 * 360) / widthDegrees(box))));
  const tiles = 2 ** level;
  const latToRow = (lat: number): number => {
    const clamped = Math.max(-MERCATOR_LIMIT, Math.min(MERCATOR_LIMIT, lat));
    return Math.floor(tiles * (0.5 - Math.asinh(Math.tan((clamped * Math.PI) / 180)) / (2 * Math.PI)));
  };
  const rowToLat = (row: number): number => (Math.atan(Math.sinh(Math.PI * (1 - (2 * row) / tiles))) * 180) / Math.PI;
  const conditions: Sql[] = [];
  const boxes: Bounds[] = [];
  const keys = 4 ** (QUADKEY_LEVEL - level);
  for (let row = latToRow(box.north); row <= latToRow(box.south); row++) {
    for (
      let x = Math.floor((tiles * (box.west + 180)) / 360);
      x <= (tiles * (box.west + widthDegrees(box) + 180)) / 360;
      x++
    ) {
      const column = x % tiles;
      const first = sql`mortonEncode(${param("UInt32", column)}, ${param("UInt32", row)}) * ${param("UInt64", keys)}`;
      conditions.push(sql`sort_key BETWEEN ${first} AND ${first} + ${param("UInt64", keys - 1)}`);
      boxes.push({
        west: (360 * column) / tiles - 180,
        east: (360 * (column + 1)) / tiles - 180,
        north: rowToLat(row),
        south: rowToLat(row + 1),
      });
    }
  }
  const [size, limit] = [param("UInt32", 2 ** QUADKEY_LEVEL), float(MERCATOR_LIMIT)];
  return {
    name: `Quadkey, level ${level}`,
    keyName: "quadkey",
    sortKey: sql`mortonEncode(
      toUInt32(toUInt32((lon + 180) / 360 * ${size}) % ${size}),
      toUInt32(${size} * (0.5 - asinh(tan(radians(clamp(lat, -${limit}, ${limit})))) / (2 * pi()))))`,
    keyType: sql`UInt64`,
    condition: anyOf(conditions),
    boxes,
    cells: [],
  };
}

async function h3(at: LatLon, { resolution, k }: Ring): Promise<IndexKind> {
  const ring = sql`h3kRing(${cellAt(at, resolution)}, ${param("UInt16", k)})`;
  const { cells } = await selectOne<{ cells: string[] }>(
    sql`SELECT arrayMap(cell -> h3ToString(cell), ${ring}) AS cells`,
  );
  return {
    name: `H3 ${resolution}, k = ${k}`,
    keyName: "H3 cell",
    sortKey: cellColumn(resolution),
    keyType: sql`UInt64`,
    condition: sql`sort_key IN ${ring}`,
    boxes: [],
    cells,
  };
}
