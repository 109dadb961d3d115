import { counted } from "@/lib/format";
import type { LatLon } from "@/lib/geo/bounds";
import type { ReadOptions } from "@/lib/import-options";
import { formatLength } from "@/lib/units";
import { AmbiguousFile } from "./ambiguity";
import { shortened } from "./characters";
import type { PositionSource } from "./columns/find-positions";
import { type Cell, type Row, toText } from "./table";
import { parseCoordinate, parsePair } from "./values/coordinate";

const METRES_PER_DEGREE = 111_195;

/** How many rows make sense only as read, and how many only with the coordinates exchanged. */
interface OrderVotes {
  asRead: number;
  exchanged: number;
  either: number;
  /** How many lie in Antarctica as read, or are in square brackets. */
  doubtful: number;
}

/** Reads each row's position, and gathers evidence on whether the right columns and order were chosen. */
export class PositionReader {
  private readonly votes: OrderVotes[];
  private conflict: { line: number; metres: number } | undefined;

  constructor(
    readonly sources: PositionSource[],
    private readonly names: string[],
  ) {
    this.votes = sources.map(() => ({ asRead: 0, exchanged: 0, either: 0, doubtful: 0 }));
  }

  /** The position, or the reason that the row has none. */
  read({ line, cells }: Row): LatLon | string {
    let found: LatLon | string | undefined;
    for (let index = 0; index < this.sources.length; index++) {
      const reading = this.readSource(index, cells);
      if (typeof reading === "string") found ??= reading;
      else if (typeof found !== "object") found = reading;
      else if (metresApart(found, reading) > 1) this.conflict ??= { line, metres: metresApart(found, reading) };
    }
    return found ?? "The row has no coordinates";
  }

  /** The interpretation that fits the rows read so far. Throws if two fit. */
  settled(): PositionSource[] {
    const sources = this.sources.map((source, index) => this.settleOrder(source, this.votes[index] as OrderVotes));
    // A conflict seen under another order says nothing about this one.
    if (!this.conflict || sources.some((source, index) => source !== this.sources[index])) return sources;
    throw new AmbiguousFile({
      question: `The file has ${sources.length} sets of coordinates, and on line ${this.conflict.line} they are ${formatLength(this.conflict.metres, "km")} apart. Which is right?`,
      choices: sources.map(({ columns }) => ({
        label: columns.map((column) => this.names[column]).join(" and "),
        options: { map: this.mapFor(columns) },
      })),
    });
  }

  private settleOrder(source: PositionSource, { asRead, exchanged, either, doubtful }: OrderVotes): PositionSource {
    const [first, second] = source.columns;
    const flipped = { ...source, swapped: !source.swapped };
    if (source.order === "chosen") return source;
    if (source.order === "unnamed" && exchanged > 10 * asRead) return flipped;
    // A single cell is latitude first by convention, unless that is clearly wrong or it has GeoJSON's brackets.
    if (second === undefined && source.order === "unnamed" && asRead === 0 && doubtful > either / 2) {
      throw new AmbiguousFile({
        question: `The pairs in "${this.names[first]}" could have either coordinate first. Which do they?`,
        choices: [
          { label: "Latitude first", options: { order: "lat-lon" } },
          { label: "Longitude first", options: { order: "lon-lat" } },
        ],
      });
    }
    if (second === undefined || (source.order === "unnamed" && asRead > 10 * exchanged)) return source;

    const isMostlyOutOfRange = asRead === 0 && exchanged > (either === 0 ? 0 : Math.max(2, either / 20));
    if (source.order === "named" && !isMostlyOutOfRange) return source;
    const [a, b] = [this.names[first], this.names[second]];
    throw new AmbiguousFile({
      question:
        source.order === "named"
          ? `"${a}" passes ±90 in ${counted(exchanged, "row")} and "${b}" never does, so the two may be swapped. Which is the latitude?`
          : `Either "${a}" or "${b}" could be the latitude. Which is it?`,
      choices: [
        { label: `${a} is the latitude`, options: { map: this.mapFor([first, second]) } },
        { label: `${b} is the latitude`, options: { map: this.mapFor([second, first]) } },
      ],
    });
  }

  private mapFor(columns: PositionSource["columns"]): ReadOptions["map"] {
    const [first = "", second] = columns.map((column) => this.names[column]);
    return second === undefined ? { point: first } : { lat: first, lon: second };
  }

  private readSource(index: number, cells: Cell[]): LatLon | string {
    const { columns, swapped } = this.sources[index] as PositionSource;
    const [firstCell, secondCell] = [cells[columns[0]], cells[columns[1] ?? columns[0]]];
    const pair =
      columns.length === 1
        ? parsePair(firstCell)
        : { first: parseCoordinate(firstCell), second: parseCoordinate(secondCell) };
    if (!pair) return unreadable("The position", firstCell, "a point");
    const lonFirst = pair.lonFirst ?? swapped;
    const [lat, lon] = lonFirst ? [pair.second, pair.first] : [pair.first, pair.second];
    if (Number.isNaN(lat)) return unreadable("The latitude", lonFirst ? secondCell : firstCell, "a number");
    if (Number.isNaN(lon)) return unreadable("The longitude", lonFirst ? firstCell : secondCell, "a number");

    if (pair.lonFirst === undefined && Math.abs(lat) <= 180 && Math.abs(lon) <= 180) {
      const [latFits, lonWouldFit] = [Math.abs(lat) <= 90, Math.abs(lon) <= 90];
      if (latFits || lonWouldFit)
        (this.votes[index] as OrderVotes)[latFits === lonWouldFit ? "either" : latFits ? "asRead" : "exchanged"]++;
    }
    if (pair.lonFirst === undefined && (lat < -60 || toText(firstCell)[0] === "["))
      (this.votes[index] as OrderVotes).doubtful++;
    if (Math.abs(lat) > 90) return `The latitude ${lat} is outside ±90`;
    if (Math.abs(lon) > 180) return `The longitude ${lon} is outside ±180`;
    return lat === 0 && lon === 0 ? "The position is 0, 0, which stands for none" : { lat, lon };
  }
}

function unreadable(subject: string, cell: Cell | undefined, expected: string): string {
  const text = toText(cell);
  return text === "" ? `${subject} is blank` : `${subject} "${shortened(text, 40)}" is not ${expected}`;
}

function metresApart(a: LatLon, b: LatLon): number {
  return METRES_PER_DEGREE * Math.hypot(a.lat - b.lat, (a.lon - b.lon) * Math.cos((a.lat * Math.PI) / 180));
}
