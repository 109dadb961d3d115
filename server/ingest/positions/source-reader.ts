import type { LatLon } from "@/lib/geo/bounds";
import { Refusal } from "@/lib/refusal";
import { shortened } from "../characters";
import type { PositionSource } from "../columns/find-positions";
import { type Cell, type Row, toText } from "../table";
import { joinCoordinates, type Pair, parseCoordinate, parsePair } from "../values/coordinate";
import { readMapLink } from "../values/map-link";
import { type OrderVotes, settleOrder } from "./settle-order";
import { findDatumColumns, findOtherDatum, nameOtherCode, refuseDatum } from "./stated-datum";
import { findStatedHemispheres, type StatedHemispheres } from "./stated-hemispheres";

/** It may be out of range, and O counts as west. */
export type WrittenPosition = LatLon & Pick<Pair, "hasO" | "isRough">;

/** Within this many degrees of Greenwich or the equator, one file may well have rows on both sides. */
const STRADDLE_DEGREES = 10;

/** Reads one set of coordinates, and gathers evidence on their order and datum. */
export class SourceReader {
  private readonly votes: OrderVotes = { asRead: 0, exchanged: 0, either: 0, doubtful: 0 };
  private readonly stated: StatedHemispheres;
  private readonly datumColumns: { column: number; last?: Cell | undefined }[];
  private readonly signsNearZero = new Set<string>();
  private refusal: Refusal | undefined;

  constructor(
    readonly source: PositionSource,
    private readonly names: string[],
  ) {
    this.stated = findStatedHemispheres(source.columns, names);
    this.datumColumns = findDatumColumns(source.columns, names).map((column) => ({ column }));
    for (const header of source.columns.map((column) => names[column] ?? "")) {
      const datum = findOtherDatum(header);
      if (datum) this.refusal ??= refuseDatum(`The header "${header}"`, datum);
    }
  }

  /** The position, or the reason that the row has none. */
  read(row: Row): WrittenPosition | string {
    const { columns, swapped } = this.source;
    const [firstCell, secondCell] = [this.getCell(row, 0), this.getCell(row, 1)];
    const pair = columns.length === 1 ? parsePair(firstCell) : joinCoordinates(firstCell, secondCell);
    if (!pair && columns.length === 1) return explainCell(firstCell);
    if (!pair) return swapped ? explainCells(secondCell, firstCell) : explainCells(firstCell, secondCell);
    this.checkDatum(row, pair);

    const lonFirst = pair.lonFirst ?? swapped;
    let [lat, lon] = lonFirst ? [pair.second, pair.first] : [pair.first, pair.second];
    let { hasO } = pair;
    const isBare = pair.lonFirst === undefined;
    if (this.stated.isSouth && (isBare || pair.unlettered === "lat")) lat = this.makeNegative(lat, "south");
    if (this.stated.west && (isBare || pair.unlettered === "lon")) {
      if (this.stated.west === "O" && lon > 0) hasO = true;
      lon = this.makeNegative(lon, "west");
    }
    if (isBare) this.vote(lat, lon, columns.length === 1 ? toText(firstCell) : "");
    return { lat, lon, hasO, isRough: pair.isRough };
  }

  /** The source as the rows read so far bear it out. Throws if they cannot be used, or fit two readings. */
  settled(): PositionSource {
    if (this.refusal) throw this.refusal;
    return settleOrder(this.source, this.votes, this.names);
  }

  private getCell({ cells }: Row, index: 0 | 1): Cell | undefined {
    const column = this.source.columns[index];
    if (column === undefined) return undefined;
    const letters = this.stated.letterColumns;
    return letters && toText(cells[column]) ? `${cells[column]} ${toText(cells[letters[index]])}` : cells[column];
  }

  private makeNegative(degrees: number, side: string): number {
    if (degrees !== 0 && Math.abs(degrees) < STRADDLE_DEGREES) {
      this.signsNearZero.add(side + Math.sign(degrees));
      if (this.signsNearZero.has(side + -Math.sign(degrees)))
        this.refusal ??= new Refusal(
          `A header says ${side}, but only some numbers under it have a minus, so either kind could be the ${side}ern ones. Give every ${side}ern one a minus, and take the direction out of the header.`,
        );
    }
    return degrees > 0 ? -degrees : degrees;
  }

  private vote(lat: number, lon: number, text: string): void {
    const [latFits, lonWouldFit] = [Math.abs(lat) <= 90, Math.abs(lon) <= 90];
    if ((latFits || lonWouldFit) && Math.abs(lat) <= 180 && Math.abs(lon) <= 180)
      this.votes[latFits === lonWouldFit ? "either" : latFits ? "asRead" : "exchanged"]++;
    // GeoJSON's brackets and KML's height both suggest that the longitude comes first.
    if (lat < -60 || text[0] === "[" || (text.includes(".") && /, ?0(\.0)?$/.test(text))) this.votes.doubtful++;
  }

  private checkDatum({ line, cells }: Row, { srid }: Pair): void {
    let datum = srid ? nameOtherCode(srid) : undefined;
    for (const each of this.datumColumns) {
      if (cells[each.column] === each.last) continue;
      each.last = cells[each.column];
      datum ??= findOtherDatum(toText(each.last));
    }
    if (datum) this.refusal ??= refuseDatum(`Line ${line}`, datum);
  }
}

function explainCell(cell: Cell | undefined): string {
  const reason = readMapLink(toText(cell));
  return typeof reason === "string" ? reason : describeUnreadable("The position", cell, "a point");
}

function explainCells(lat: Cell | undefined, lon: Cell | undefined): string {
  if (Number.isNaN(parseCoordinate(lat))) return describeUnreadable("The latitude", lat, "a number");
  if (Number.isNaN(parseCoordinate(lon))) return describeUnreadable("The longitude", lon, "a number");
  return `The hemispheres of "${toText(lat)}" and "${toText(lon)}" make both latitudes, or both longitudes`;
}

function describeUnreadable(subject: string, cell: Cell | undefined, expected: string): string {
  const text = toText(cell);
  return text === "" ? `${subject} is blank` : `${subject} "${shortened(text, 40)}" is not ${expected}`;
}
