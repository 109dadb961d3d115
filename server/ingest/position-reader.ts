import type { LatLon } from "@/lib/geo/bounds";
import type { ReadOptions } from "@/lib/import-options";
import { formatLength } from "@/lib/units";
import { AmbiguousFile } from "./ambiguity";
import type { PositionSource } from "./columns/find-positions";
import { CORRECTIONS, correctPatch, findStrays } from "./positions/find-strays";
import { settleLetterO } from "./positions/settle-letter-o";
import { mapColumns } from "./positions/settle-order";
import { SourceReader, type WrittenPosition } from "./positions/source-reader";
import { findSquare, KM_PER_DEGREE, SquareCounts } from "./positions/square-counts";
import { STRAY_REASON_END } from "./remedies";
import type { Row } from "./table";

/** Reads each row's position, and gathers evidence on whether the right columns and order were chosen. */
export class PositionReader {
  private readonly readers: SourceReader[];
  /** Positions before any correction, so that a second pass finds what the first did. */
  private readonly squares = { plain: new SquareCounts(), withO: new SquareCounts() };
  private conflict: { line: number; metres: number } | undefined;

  constructor(
    readonly sources: PositionSource[],
    private readonly names: string[],
    private readonly options: Pick<ReadOptions, "strays" | "letterO">,
  ) {
    this.readers = sources.map((source) => new SourceReader(source, names));
  }

  /** The position, or the reason that the row has none. */
  read(row: Row): LatLon | string {
    const written = this.readWritten(row);
    if (typeof written === "string") return written;
    const { isOEast, strays } = this.sources[0] as PositionSource;
    const fault = findFault(written);
    const { lat, hasO } = written;
    if (!fault || (Math.abs(lat) > 90 && Math.abs(lat) <= 180 && Math.abs(written.lon) <= 90))
      (hasO ? this.squares.withO : this.squares.plain).add(lat, written.lon);

    const position = { lat, lon: hasO && isOEast ? -written.lon : written.lon };
    const correction = strays?.[findSquare(lat, position.lon)];
    if (!correction || (!fault && this.options.strays === "keep")) return fault ?? position;
    const corrected = CORRECTIONS[correction](position);
    if (findFault(corrected)) return fault ?? position;
    if (this.options.strays === "correct") return corrected;
    const doubt = fault ?? `The position ${writePosition(position)} is far from all others`;
    return `${doubt}. With ${correction} it is ${writePosition(corrected)}, ${STRAY_REASON_END}`;
  }

  /** The interpretation that fits the rows read so far. Throws if two fit. */
  settled(): PositionSource[] {
    const [first, ...others] = this.readers.map((reader) => reader.settled());
    if (!first) return [];
    // A conflict seen under another order says nothing about this one.
    if (this.conflict && [first, ...others].every((source, index) => source === this.sources[index])) {
      const exact = this.sources.filter(({ isRough }) => !isRough);
      throw new AmbiguousFile({
        question: `The file has ${exact.length} sets of coordinates, and on line ${this.conflict.line} they are ${formatLength(this.conflict.metres, "km")} apart. Which is right?`,
        choices: exact.map(({ columns }) => ({
          label: columns.map((column) => this.names[column]).join(" and "),
          options: { map: mapColumns(columns, this.names) },
        })),
      });
    }
    const isFlipped = first.swapped !== this.sources[0]?.swapped;
    const plain = this.squares.plain
      .list()
      .map((patch) => (isFlipped ? correctPatch(patch, "the two swapped") : patch));
    const withO = this.squares.withO.list();
    const isOEast = withO.length > 0 && (this.options.letterO ?? settleLetterO(withO, plain, this.names)) === "east";
    const strays = findStrays([
      ...plain,
      ...withO.map((patch) => (isOEast ? correctPatch(patch, "the longitude's sign changed") : patch)),
    ]);
    const { isOEast: _wasOEast, strays: _earlierStrays, ...source } = first;
    return [{ ...source, ...(isOEast && { isOEast }), ...(Object.keys(strays).length > 0 && { strays }) }, ...others];
  }

  /** The first position that is usable or, failing that, what the first source holds. */
  private readWritten(row: Row): WrittenPosition | string {
    let found: WrittenPosition | undefined;
    let unusable: WrittenPosition | string | undefined;
    for (const reader of this.readers) {
      if (found && reader.source.isRough) break;
      const reading = reader.read(row);
      if (typeof reading === "string" || findFault(reading)) unusable ??= reading;
      else if (!found) found = reading;
      else if (!found.isRough && !reading.isRough && metresApart(found, reading) > 1)
        this.conflict ??= { line: row.line, metres: metresApart(found, reading) };
    }
    return found ?? unusable ?? "The row has no coordinates";
  }
}

function findFault({ lat, lon }: LatLon): string | undefined {
  if (Math.abs(lat) > 90) return `The latitude ${lat} is outside ±90`;
  if (Math.abs(lon) > 180) return `The longitude ${lon} is outside ±180`;
  return lat === 0 && lon === 0 ? "The position is 0, 0, which stands for none" : undefined;
}

const writePosition = ({ lat, lon }: LatLon): string => `${Number(lat.toFixed(7))}, ${Number(lon.toFixed(7))}`;

function metresApart(a: WrittenPosition, b: WrittenPosition): number {
  // Which way O points is not yet known.
  const east = a.hasO || b.hasO ? Math.abs(a.lon) - Math.abs(b.lon) : a.lon - b.lon;
  return 1000 * KM_PER_DEGREE * Math.hypot(a.lat - b.lat, east * Math.cos((a.lat * Math.PI) / 180));
}
