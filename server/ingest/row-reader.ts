import type { DecimalMark } from "@/lib/amount";
import { BLANK_FIELDS, FIELDS, FIELDS_BY_KIND, type TextField } from "@/lib/fields";
import type { LatLon } from "@/lib/geo/bounds";
import { ASKED_COLUMN, FOUND_COLUMN, QUALITY_COLUMN } from "@/lib/geocoding";
import type { ReadOptions } from "@/lib/import-options";
import type { ReadingSummary, Rejection } from "@/lib/import-report";
import type { Point } from "@/lib/point";
import type { DateOrder } from "@/lib/written-date";
import { AddressReader, type Lookups } from "./address-reader";
import { AvailabilityReader } from "./availability-reader";
import { refuseLongText, unescaped } from "./cell-text";
import type { Layout } from "./columns/find-layout";
import type { PositionSource } from "./columns/find-positions";
import { isHeaderAgain } from "./columns/follow-sections";
import { nameRoleColumns } from "./columns/name-role-columns";
import { CurrencyReader } from "./currency-reader";
import { explainClosure, explainRow, isTotal, TOTAL_REASON } from "./explain-row";
import { PositionReader } from "./position-reader";
import { type RateField, RateReader } from "./rate-reader";
import { HIDDEN_ROW_REASON, offerLookUpIfSetUp, remedyFor } from "./remedies";
import { SetupCostReader } from "./setup-cost-reader";
import { type Located, type Row, toText } from "./table";

/** Copying an object that has every key is several times faster than adding keys to a copy. */
const BLANK_POINT: Point = { ...BLANK_FIELDS, lat: 0, lon: 0, extra: {} };
const RATES: RateField[] = ["reach", "cost"];

/** The choices that only the whole file can confirm. */
export interface Reading {
  positions: PositionSource[];
  marks: Record<RateField | "setupCost", DecimalMark>;
  dateOrder: DateOrder;
  /** Those whose rows are not all converted by one factor. Their columns are kept too. */
  unevenRates: RateField[];
}

/** Turns rows into points under one reading, while gathering what is needed to check that reading. */
export class RowReader {
  readonly reading: Reading;
  /** The columns that are kept whole. */
  readonly keptColumns: number[];
  readonly addresses: AddressReader | undefined;
  /** The remedy for rows that have only an address. */
  private readonly lookUpOffer: Rejection["remedy"];
  private readonly position: PositionReader;
  private readonly currencies: CurrencyReader;
  private readonly rates: Record<RateField, RateReader>;
  private readonly setupCost: SetupCostReader;
  private readonly availability: AvailabilityReader;
  private readonly textColumns: { field: TextField; column: number }[];
  private coordinateMark: DecimalMark = "point";

  constructor(
    private readonly layout: Layout,
    private readonly options: ReadOptions,
    reading?: Reading,
    lookups: Lookups = {},
  ) {
    const { roles, header, positions, extras } = layout;
    const mark = options.decimal ?? "point";
    this.reading = reading ?? {
      positions,
      marks: { reach: mark, cost: mark, setupCost: mark },
      dateOrder: options.dateOrder ?? "day-first",
      unevenRates: [],
    };
    const { marks, dateOrder, unevenRates } = this.reading;
    this.position = new PositionReader(this.reading.positions, header.names, options);
    const [label = -1] = [...(roles.id ?? []), ...(roles.name ?? [])];
    this.addresses = layout.address && new AddressReader(layout.address, label, !!options.geocode, lookups);
    this.lookUpOffer = layout.address && offerLookUpIfSetUp();
    this.currencies = new CurrencyReader(layout, options.currency);
    this.rates = {
      reach: new RateReader("reach", layout, options, marks.reach),
      cost: new RateReader("cost", layout, options, marks.cost, this.currencies),
    };
    this.setupCost = new SetupCostReader(layout, marks.setupCost, this.currencies);
    this.availability = new AvailabilityReader(layout, dateOrder);
    this.keptColumns = [...extras, ...unevenRates.flatMap((field) => roles[field] ?? [])].sort((a, b) => a - b);
    this.textColumns = FIELDS_BY_KIND[layout.kind]
      .filter((field): field is TextField => FIELDS[field].type === "text")
      .flatMap((field) => roles[field]?.map((column) => ({ field, column })) ?? []);
  }

  /** The point, or the reason that the row is rejected. */
  read(row: Row): Point | string {
    const { cells, line } = row;
    const { header, roles, positions, isOwn } = this.layout;
    refuseLongText(row);
    if (row.isHidden && this.options.hiddenRows !== "keep") return HIDDEN_ROW_REASON;
    if (cells.length > header.names.length && toText(cells.slice(header.names.length).join("")) !== "") {
      const shifted = `The row has ${cells.length} cells and the header has ${header.names.length}, so its columns may have shifted`;
      return explainRow(row, this.layout) ?? shifted;
    }
    if (isTotal(row, this.layout)) return TOTAL_REASON;
    const closure = roles.status && explainClosure(row, this.layout);
    if (closure) return closure;
    const position = this.locate(row);
    if (typeof position === "string") return position;
    const coordinate = cells[positions[0]?.columns[1] ?? -1];
    if (typeof coordinate === "string" && coordinate.includes(",")) this.coordinateMark = "comma";

    const point = { ...BLANK_POINT };
    point.lat = position.lat;
    point.lon = position.lon;
    point.extra = Object.create(null);
    for (const { field, column } of this.textColumns) point[field] = unescaped(toText(cells[column]));
    point.id ||= roles.id?.length ? `line ${line}` : String(line);
    this.keep(this.keptColumns, row, point);
    if ("asked" in position) {
      const { quality, asked, found } = position;
      Object.assign(point.extra, quality && { [QUALITY_COLUMN]: quality }, found && { [FOUND_COLUMN]: found });
      point.extra[ASKED_COLUMN] = asked;
    }
    if (this.layout.kind === "places") {
      point.brand ||= this.options.brand ?? "";
      return point;
    }
    point.vendor ||= this.options.vendor ?? "";
    if (isOwn) this.currencies.note(this.currencies.readColumn(row));
    // What cannot be used, such as "TBD", is kept as text.
    point.reach = this.rates.reach.read(row) ?? this.keep(roles.reach, row, point);
    point.cost = this.rates.cost.read(row) ?? this.keep(roles.cost, row, point);
    const [setupCost, availability] = [this.setupCost.read(row), this.availability.read(row)];
    point.setupCost = setupCost === undefined ? this.keep(roles.setupCost, row, point) : setupCost;
    point.availability = availability ?? this.keep(roles.availability, row, point) ?? "";
    return point;
  }

  /** For the row that was just read. */
  toRejection(row: Row, reason: string): Rejection {
    const remedy = row === this.addresses?.lastUnasked ? this.lookUpOffer : remedyFor(reason);
    return { line: row.line, reason, ...(remedy && { remedy }) };
  }

  /** The file's own position or, failing that, its address's. A stray's is mended, not looked up. */
  private locate(row: Row): LatLon | Located | string {
    const written = this.position.read(row);
    if (typeof written !== "string") return written;
    const other = explainRow(row, this.layout);
    if (
      !this.addresses ||
      remedyFor(written) ||
      (other && (isHeaderAgain(row, this.layout.header) || !this.addresses.holdsAddress(row)))
    )
      return other ?? written;
    return this.addresses.read(row) ?? written;
  }

  private keep(columns: number[] | undefined, { cells }: Row, { extra }: Point): null {
    if (!columns) return null;
    for (const column of columns) {
      const text = unescaped(toText(cells[column]));
      if (text !== "") extra[this.layout.header.names[column] ?? ""] = text;
    }
    return null;
  }

  /** The interpretation that fits the rows read so far. Throws if two fit. */
  settled(): Reading {
    const positions = this.position.settled();
    this.currencies.settle();
    const amounts = [this.rates.reach.amounts, this.rates.cost.amounts, this.setupCost.amounts] as const;
    const [reach, cost, setupCost] = amounts.map((own) => {
      const elsewhere = amounts.flatMap((other) => (other === own ? [] : [...other.proven]))[0] ?? this.coordinateMark;
      // Our downloads group no thousands, so their "1.125" is a fraction.
      if (this.layout.isOwn && own.proven.size === 0 && elsewhere === "point") return this.options.decimal ?? "point";
      return this.options.decimal ?? own.settled(elsewhere);
    }) as [DecimalMark, DecimalMark, DecimalMark];
    return {
      positions,
      marks: { reach, cost, setupCost },
      dateOrder: this.availability.settled(this.options.dateOrder),
      unevenRates: RATES.filter(
        (field) =>
          this.rates[field].column !== undefined &&
          (this.rates[field].isUneven || this.reading.unevenRates.includes(field)),
      ),
    };
  }

  /** By role, the headers of the columns that are not kept, since a field holds their cells. */
  get fieldHeaders(): Record<string, string> {
    return nameRoleColumns(this.layout, this.reading.positions[0], this.keptColumns);
  }

  /** What turns the file's numbers into reach by the week and cost by four weeks. */
  get factors(): Record<RateField, number> {
    return { reach: this.rates.reach.factor, cost: this.rates.cost.factor };
  }

  summary(): ReadingSummary {
    const { encoding } = this.layout;
    const assumedPeriods = RATES.filter((field) => this.rates[field].isAssumed);
    const { header, roles, address, positions } = this.layout;
    const needsAddress = positions.length === 0 || this.addresses?.isUsed;
    return {
      columns: nameRoleColumns(
        { header, roles: { ...(needsAddress && address), ...roles } },
        this.reading.positions[0],
      ),
      currency: this.currencies.code,
      reachPeriod: this.rates.reach.period,
      costPeriod: this.rates.cost.period,
      ...(encoding && { encoding }),
      ...(assumedPeriods.length > 0 && { assumedPeriods }),
      ...(this.availability.unread > 0 && { unreadDates: this.availability.unread }),
      ...(this.setupCost.unread > 0 && { unreadSetupCosts: this.setupCost.unread }),
    };
  }
}
