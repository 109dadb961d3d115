import { findCentre } from "../formats/find-centre";

type Polygons = number[][][][];

interface Shape {
  /** A point is a ring of one corner. */
  polygons: Polygons;
  srid?: number | undefined;
}

interface GeometryPosition {
  first: number;
  second: number;
  lonFirst: true;
  isRough: true | undefined;
  srid: number | undefined;
}

/** A point, or an outline's centre, from WKT, GeoJSON or WKB as hex. */
export function readGeometry(text: string): GeometryPosition | undefined {
  const { polygons = [], srid } = readWkt(text) ?? readWkb(text) ?? readGeojson(text) ?? {};
  const ring = polygons[0]?.[0] ?? [];
  const isPoint = ring.length === 1;
  const [first = Number.NaN, second = Number.NaN] = (isPoint ? ring[0] : findCentre(polygons)) ?? [];
  if (Number.isNaN(first + second)) return undefined;
  return { first, second, lonFirst: true, isRough: !isPoint || undefined, srid: srid === 4326 ? undefined : srid };
}

const WKT_START = /^(?:SRID=(\d+);\s*)?(?:MULTI)?(POINT|POLYGON)\s?Z?M?\s*\(/i;

function readWkt(text: string): Shape | undefined {
  const [start, srid, type = ""] = WKT_START.exec(text.slice(0, 60)) ?? [];
  if (!start || !text.endsWith(")")) return undefined;
  const readCorner = (corner: string): number[] => corner.match(/[^\s()]+/g)?.map(Number) ?? [];
  const polygons = text
    .slice(start.length)
    .split(/\)\s*\)\s*,/)
    .map((polygon) => polygon.split(/\)\s*,/).map((ring) => ring.split(",").map(readCorner)));
  const isPoint = type.toUpperCase() === "POINT";
  // A spreadsheet cuts a long cell short.
  const isWhole = text.split("(").length === text.split(")").length;
  if (!isWhole || (isPoint && text.includes(","))) return undefined;
  return { polygons, srid: Number(srid) || undefined };
}

function readGeojson(text: string): Shape | undefined {
  if (text[0] !== "{" || !text.includes("coordinates")) return undefined;
  try {
    // Python prints a geometry with single quotes and round brackets.
    const json = text.includes('"') ? text : text.replaceAll("'", '"').replaceAll("(", "[").replaceAll(")", "]");
    const parsed = JSON.parse(json);
    const { type = "Point", coordinates } = parsed.geometry ?? parsed;
    const lonePoint = coordinates.length === 1 ? [[coordinates]] : undefined;
    const shapes = {
      Point: [[[coordinates]]],
      MultiPoint: lonePoint,
      Polygon: [coordinates],
      MultiPolygon: coordinates,
    };
    const polygons: Polygons = shapes[type as keyof typeof shapes];
    return { polygons: polygons.map((rings) => rings.map((ring) => ring.map((corner) => corner.map(Number)))) };
  } catch {
    return undefined;
  }
}

const [POINT, POLYGON, MULTI_POINT, MULTI_POLYGON] = [1, 3, 4, 6];

/** In either byte order, with ISO's or PostGIS's marks for heights and the SRID. */
function readWkb(text: string): Shape | undefined {
  if (!/^(\\x|0x)?0[01][\da-f]{40}/i.test(text)) return undefined;
  const bytes = Buffer.from(text.replace(/^.x/i, ""), "hex");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let [offset, isLittleEndian] = [0, true];
  let srid: number | undefined;
  const skip = (size: number): number => {
    offset += size;
    return offset - size;
  };
  const readCount = (): number => view.getUint32(skip(4), isLittleEndian);
  function repeat<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = readCount(); left > 0; left--) items.push(read());
    return items;
  }
  function readShape(): Polygons {
    isLittleEndian = view.getUint8(skip(1)) === 1;
    const code = readCount();
    if (code & 0x2000_0000) srid = readCount() || undefined;
    const [type, isoMarks] = [(code & 0xffff) % 1000, Math.floor((code & 0xffff) / 1000)];
    const dimensions = 2 + Math.ceil(isoMarks / 2) + (code >>> 31) + ((code >>> 30) & 1);
    const readCorner = (): number[] =>
      Array.from({ length: dimensions }, () => view.getFloat64(skip(8), isLittleEndian));
    if (type === POINT) return [[[readCorner()]]];
    if (type === POLYGON) return [repeat(() => repeat(readCorner))];
    const parts = type === MULTI_POINT || type === MULTI_POLYGON ? repeat(readShape).flat() : [];
    return type === MULTI_POINT && parts.length > 1 ? [] : parts;
  }
  try {
    const polygons = readShape();
    return offset === bytes.length ? { polygons, srid } : undefined;
  } catch {
    // It ends too soon.
    return undefined;
  }
}
