import type { DecimalMark } from "@/lib/amount";
import { currencyIn, distinctCurrencies, isSameCurrency } from "@/lib/currency";
import { BLANK_FIELDS } from "@/lib/fields";
import { countDays, type Period, type ReadOptions } from "@/lib/import-options";
import type { ReadingSummary } from "@/lib/import-report";
import type { Point } from "@/lib/point";
import { AmbiguousFile } from "./ambiguity";
import { AmountReader } from "./amount-reader";
import type { Layout } from "./columns/find-layout";
import type { PositionSource } from "./columns/find-positions";
import { periodIn, scaleIn } from "./columns/header-units";
import { isTooLong, MAX_CELL_CHARACTERS, MAX_ROW_BYTES, refuseLarger, tooLong } from "./limits";
import { PositionReader } from "./position-reader";
import { HIDDEN_ROW_REASON } from "./remedies";
import { scaleAmount } from "./scale-amount";
import { type Cell, estimateBytes, type Row, toText } from "./table";

type AmountField = "reach" | "cost";

const TOTAL = /^(grand |sub-?)?totals?:?$/i;

/** The choices that only the whole file can confirm. */
export interface Reading {
  positions: PositionSource[];
  reachMark: DecimalMark;
  costMark: DecimalMark;
}

/** Turns rows into points under one reading, while gathering what is needed to check that reading. */
export class RowReader {
  readonly reading: Reading;
  /** What turns the file's numbers into reach by the week and cost by four weeks. */
  readonly factors: Record<AmountField, number>;
  private readonly position: PositionReader;
  private readonly amounts: Record<AmountField, AmountReader>;
  private readonly periods: Record<AmountField, Period>;

  private readonly currencies = new Set<string>();
  private readonly headerCurrency: string | undefined;
  private coordinateMark: DecimalMark = "point";

  constructor(
    private readonly layout: Layout,
    private readonly options: ReadOptions,
    reading?: Reading,
  ) {
    const mark = options.decimal ?? "point";
    this.reading = reading ?? { positions: layout.positions, reachMark: mark, costMark: mark };
    const [reachHeader, costHeader] = [this.getHeader(layout.fields.reach), this.getHeader(layout.fields.cost)];
    this.position = new PositionReader(this.reading.positions, layout.header.names);
    this.amounts = {
      reach: new AmountReader(reachHeader, this.reading.reachMark),
      cost: new AmountReader(costHeader, this.reading.costMark),
    };
    this.periods = {
      reach: options.reachPeriod ?? periodIn(reachHeader) ?? "week",
      cost: options.costPeriod ?? periodIn(costHeader) ?? "4weeks",
    };
    this.factors = {
      reach: (7 * scaleIn(reachHeader)) / countDays(this.periods.reach),
      cost: (28 * scaleIn(costHeader)) / countDays(this.periods.cost),
    };
    this.headerCurrency = currencyIn(costHeader);
  }

  /** The point, or the reason that the row is rejected. */
  read(row: Row): Point | string {
    const { cells, line } = row;
    const { header, fields, extras, positions } = this.layout;
    refuseLongText(row);
    if (row.isHidden && this.options.hiddenRows !== "keep") return HIDDEN_ROW_REASON;
    if (cells.length > header.names.length && toText(cells.slice(header.names.length).join("")) !== "") {
      return `The row has ${cells.length} cells and the header has ${header.names.length}, so its columns may have shifted`;
    }
    if (TOTAL.test(toText(cells[fields.id ?? -1]))) return "The row is a total";
    const position = this.position.read(row);
    if (typeof position === "string") return position;
    const coordinate = cells[positions[0]?.columns[1] ?? -1];
    if (typeof coordinate === "string" && coordinate.includes(",")) this.coordinateMark = "comma";

    const text = (column: number | undefined): string => (column === undefined ? "" : unescaped(toText(cells[column])));
    const extra: Record<string, string> = Object.create(null);
    for (const column of extras) if (text(column) !== "") extra[this.getHeader(column)] = text(column);
    return {
      ...BLANK_FIELDS,
      lat: position.lat,
      lon: position.lon,
      id: fields.id === undefined ? String(line) : text(fields.id) || `line ${line}`,
      name: text(fields.name),
      market: text(fields.market),
      format: text(fields.format),
      vendor: text(fields.vendor) || (this.options.vendor ?? ""),
      brand: text(fields.brand) || (this.options.brand ?? ""),
      category: text(fields.category),
      reach: this.readAmount("reach", row, extra),
      cost: this.readAmount("cost", row, extra),
      extra,
    };
  }

  /** The interpretation that fits the rows read so far. Throws if two fit. */
  settled(): Reading {
    const positions = this.position.settled();
    this.currency();
    if (this.options.decimal) return { ...this.reading, positions };
    const markOutside = (other: AmountReader): DecimalMark => [...other.proven][0] ?? this.coordinateMark;
    const { reach, cost } = this.amounts;
    return { positions, reachMark: reach.settled(markOutside(cost)), costMark: cost.settled(markOutside(reach)) };
  }

  summary(): ReadingSummary {
    const [source] = this.reading.positions;
    const [first, second] = source?.columns ?? [];
    const position =
      second === undefined
        ? { point: first }
        : source?.swapped
          ? { lat: second, lon: first }
          : { lat: first, lon: second };
    const columns = Object.entries({ ...position, ...this.layout.fields }).filter(([, column]) => column !== undefined);
    return {
      columns: Object.fromEntries(columns.map(([field, column]) => [field, this.getHeader(column)])),
      currency: this.options.currency ?? distinctCurrencies(this.currencies)[0] ?? "",
      reachPeriod: this.periods.reach,
      costPeriod: this.periods.cost,
      ...(this.layout.encoding && { encoding: this.layout.encoding }),
    };
  }

  /** By role, the headers of the columns that are not kept, since a field holds their cells. */
  get fieldHeaders(): Record<string, string> {
    const { currencyColumn = -1, extras } = this.layout;
    const currency = extras.includes(currencyColumn) ? "" : this.getHeader(currencyColumn);
    return { ...this.summary().columns, ...(currency && { currency }) };
  }

  private currency(): void {
    const codes = distinctCurrencies(this.currencies);
    if (codes.length < 2 || this.options.currency) return;
    throw new AmbiguousFile({
      question: `The costs are in ${codes.join(" and ")}, and a dataset has one currency. Which should it keep? The other costs become unknown.`,
      choices: codes.map((currency) => ({ label: currency, options: { currency } })),
    });
  }

  /** The value as it is stored. One that cannot be used, such as "TBD", is kept as text in `extra`. */
  private readAmount(
    field: AmountField,
    { cells, line, currencies }: Row,
    extra: Record<string, string>,
  ): number | null {
    const column = this.layout.fields[field];
    if (column === undefined) return null;
    const amount = this.amounts[field].read(cells[column], line);
    if (amount && (field === "reach" || this.isInOurCurrency(amount.currency ?? currencies?.[column], cells)))
      return scaleAmount(amount.value, this.factors[field]);
    if (toText(cells[column]) !== "") extra[this.getHeader(column)] = toText(cells[column]);
    return null;
  }

  private isInOurCurrency(written: string | undefined, cells: Cell[]): boolean {
    const { currencyColumn } = this.layout;
    const beside = currencyColumn === undefined ? undefined : currencyIn(toText(cells[currencyColumn]));
    const currency = (written === "$" ? undefined : written) ?? beside ?? written ?? this.headerCurrency;
    if (!currency) return true;
    this.currencies.add(currency);
    if (written === "$" && this.headerCurrency) this.currencies.add(this.headerCurrency);
    return !this.options.currency || isSameCurrency(currency, this.options.currency);
  }

  private getHeader(column: number | undefined): string {
    return this.layout.header.names[column ?? -1] ?? "";
  }
}

function refuseLongText(row: Row): void {
  if (estimateBytes(row) <= MAX_CELL_CHARACTERS) return;
  const texts = row.cells.filter((cell) => typeof cell === "string");
  if (texts.some((text) => isTooLong(unescaped(text)))) throw tooLong(`Line ${row.line} has a cell`);
  const bytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  refuseLarger(`The text of line ${row.line}`, bytes, MAX_ROW_BYTES);
}

/** Undoes two guards against spreadsheets: ="00123", which keeps zeros, and '=text, which stops a formula. */
function unescaped(text: string): string {
  return text[0] === "=" || text[0] === "'" ? text.replace(/^="(.*)"$|^'(?=[=+\-@])/, "$1") : text;
}
