import { Refusal } from "@/lib/refusal";
import type { Strays } from "../positions/find-strays";
import { findOtherDatum } from "../positions/stated-datum";
import { type Cell, type Row, toText } from "../table";
import { parseCoordinate, parsePair } from "../values/coordinate";
import { readMapLink } from "../values/map-link";
import type { Header } from "./find-header";
import { any, LAT_WORD, LON_WORD, POINT_WORD, splitWords, X_WORD, Y_WORD } from "./header-words";
import { has, readTerms } from "./terms";

/** One way to read a row's position: from two columns, or from one that holds both coordinates. */
export interface PositionSource {
  /** In the order taken for latitude, then longitude. */
  columns: [number, number] | [number];
  /** Where the order comes from: the user's choice, the header's names, or convention (latitude first). */
  order: "chosen" | "named" | "unnamed";
  /** True if the values show that the longitude comes first. */
  swapped: boolean;
  /** Links or outlines, which serve only in rows that have no other position. */
  isRough?: boolean;
  /** What only the rows can show. Both are kept with the first source, and hold for all. */
  isOEast?: boolean;
  strays?: Strays;
}

const MOST = 0.5;
/** The corners of the box round a place are not its position. */
const BOX_WORD = any("viewport|bounds|bbox");

/** Every reading that the header and the sample allow, likeliest first. */
export function findPositions(header: Header, sample: Row[]): PositionSource[] {
  const words = header.names.map(splitWords);
  const all = words.map((_, column) => column);
  const values = all.map((column) =>
    sample
      .map((row) => row.cells[column])
      .filter((cell) => toText(cell) !== "")
      .slice(0, 300),
  );
  const share = (column: number, test: (cell: Cell | undefined) => boolean): number =>
    (values[column]?.filter(test).length ?? 0) / (values[column]?.length || 1);
  const says = (column: number, word: RegExp): boolean => word.test(words[column] ?? "");
  const isNumber = (cell: Cell | undefined): boolean => !Number.isNaN(parseCoordinate(cell));
  const isDegrees = (cell: Cell | undefined): boolean => Math.abs(parseCoordinate(cell)) <= 180;

  const pairUp = (latWord: RegExp, lonWord: RegExp): [number, number][] => {
    const numeric = (word: RegExp, other: RegExp): number[] =>
      all.filter((c) => says(c, word) && !says(c, other) && !says(c, BOX_WORD) && share(c, isNumber) > 0);
    const lons = numeric(lonWord, latWord);
    const rest = (column: number, word: RegExp): string => words[column]?.replace(word, " ").trim() ?? "";
    return numeric(latWord, lonWord).flatMap((lat) => {
      // "Store Lat" goes with "Store Long", and failing that with the nearest.
      const byDistance = lons.toSorted((a, b) => Math.abs(a - lat) - Math.abs(b - lat));
      const lon = lons.find((column) => rest(column, lonWord) === rest(lat, latWord)) ?? byDistance[0];
      return lon === undefined ? [] : [[lat, lon] as [number, number]];
    });
  };
  const inDegrees = (pair: [number, number]): boolean => pair.every((column) => share(column, isDegrees) >= MOST);
  const [latLon, xy] = [pairUp(LAT_WORD, LON_WORD), pairUp(Y_WORD, X_WORD)];

  const cells = all.filter((column) => {
    const isNamed = says(column, POINT_WORD) || says(column, LAT_WORD);
    const holdsPoint = (cell: Cell | undefined): boolean => {
      const pair = parsePair(cell);
      // "19.4312,17" is a latitude with a zoom level left over.
      if (!pair || isNumber(cell) || Math.max(Math.abs(pair.first), Math.abs(pair.second)) > 180) return false;
      return (
        isNamed ||
        (pair.lonFirst !== undefined && !pair.unlettered) ||
        (countDecimals(pair.first) >= 3 && countDecimals(pair.second) >= 3)
      );
    };
    return share(column, holdsPoint) > (isNamed ? 0 : MOST);
  });

  const isLink = (cell: Cell | undefined): boolean => readMapLink(toText(cell)) !== undefined;
  const isRough = (column: number): boolean =>
    share(column, (cell) => isLink(cell) || !!parsePair(cell)?.isRough) > MOST;
  const links = all.filter((column) => share(column, isLink) > MOST);
  // Street View's position is the camera's.
  const isCamera = (column: number): number => Number(/street ?view/.test(words[column] ?? ""));
  const rough = [...new Set([...cells.filter(isRough), ...links])]
    .sort((a, b) => isCamera(a) - isCamera(b))
    .map((column): PositionSource => ({ ...oneCellSource(column, header), isRough: true }));

  const named = latLon.filter(inDegrees);
  const sources = [
    ...(named.length > 0 ? named : xy.filter(inDegrees)).map(
      (columns): PositionSource => ({ columns, order: "named", swapped: false }),
    ),
    ...cells.filter((column) => !isRough(column)).map((column) => oneCellSource(column, header)),
  ];
  // Coordinates on another datum are refused, unless the file has others.
  const usable = sources.filter(({ columns }) => !columns.some((column) => findOtherDatum(header.names[column] ?? "")));
  if (sources.length > 0) return [...(usable.length > 0 ? usable : sources), ...rough];

  // Text such as "TBD" is no sign of a projection, even in most rows.
  const sparse = latLon.find((pair) => pair.every((c) => share(c, isDegrees) >= MOST * share(c, isNumber)));
  if (sparse) return [{ columns: sparse, order: "named", swapped: false }, ...rough];
  if (rough.some(({ columns }) => share(columns[0], (cell) => parsePair(cell) !== undefined) > 0)) return rough;

  const projectedCell = all.filter(
    (column) => says(column, POINT_WORD) && share(column, (cell) => parsePair(cell) !== undefined) > MOST,
  );
  const projected = latLon[0] ?? xy[0] ?? (projectedCell.length > 0 ? projectedCell : undefined);
  if (projected) {
    const names = projected
      .toSorted((a, b) => a - b)
      .map((column) => `"${header.names[column]}"`)
      .join(" and ");
    throw new Refusal(
      `The values in ${names} are projected coordinates, not degrees. Export the file with latitude and longitude (WGS84).`,
    );
  }

  const isPrecise = (cell: Cell | undefined): boolean =>
    isDegrees(cell) && countDecimals(parseCoordinate(cell)) >= (header.written ? 3 : 1);
  // Columns with these names are used even if the sample has no number, so that each row is rejected with a reason.
  const [lat, lon] = [LAT_WORD, LON_WORD].map((word) =>
    all.find((column) => says(column, word) && words[column]?.split(" ").length === 1),
  );
  if (lat !== undefined && lon !== undefined) return [{ columns: [lat, lon], order: "named", swapped: false }];

  const isMeasure = (column: number): boolean =>
    has(readTerms(header.names[column] ?? ""), "distance", "perMeasure", "share", "cost", "reach", "traffic", "size");
  const precise = all.filter((column) => !isMeasure(column) && share(column, isPrecise) >= MOST);
  const precision = (column: number): number => share(column, (cell) => countDecimals(parseCoordinate(cell)) >= 4);
  const finest = precise.filter((column) => precision(column) >= MOST);
  const bare = finest.length >= 2 ? finest : precise;
  const unnamed = bare.flatMap((column, index): PositionSource[] => {
    const next = bare[index + 1];
    return index % 2 === 0 && next !== undefined ? [{ columns: [column, next], order: "unnamed", swapped: false }] : [];
  });
  // Links that hold no position are still taken, so that each row says why it has none.
  return [...unnamed, ...rough];
}

/** A header such as "Lon, Lat" gives the order inside the cell. */
export function oneCellSource(column: number, header: Header): PositionSource {
  const words = splitWords(header.names[column] ?? "").replace(/^(lat|lon|lng|long)(lat|lon|lng|long)$/, "$1 $2");
  const [latAt, lonAt] = [words.search(LAT_WORD), words.search(LON_WORD)];
  const isNamed = latAt >= 0 && lonAt >= 0;
  return { columns: [column], order: isNamed ? "named" : "unnamed", swapped: isNamed && lonAt < latAt };
}

function countDecimals(value: number): number {
  return String(value).split(".")[1]?.length ?? 0;
}
