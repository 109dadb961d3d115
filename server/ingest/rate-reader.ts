import type { DecimalMark } from "@/lib/amount";
import type { ReadOptions } from "@/lib/import-options";
import { countDays, type Period } from "@/lib/period";
import { AmountReader } from "./amount-reader";
import { getCaption } from "./columns/column-evidence";
import type { Layout } from "./columns/find-layout";
import { periodIn, scaleIn } from "./columns/header-units";
import type { CurrencyReader } from "./currency-reader";
import { scaleAmount } from "./scale-amount";
import { type Row, toText } from "./table";
import { parsePeriodCell, standsForBlank } from "./values/rate";

export type RateField = "reach" | "cost";

const STORED_PERIODS: Record<RateField, Period> = { reach: "week", cost: "4weeks" };

/** Reads the reach or the cost, and converts it to the period that is stored. */
export class RateReader {
  readonly column: number | undefined;
  readonly amounts: AmountReader;
  /** That of the rows which give none of their own. */
  readonly period: Period;
  /** What turns the numbers of those rows into what is stored. */
  readonly factor: number;
  /** True once some row has needed another factor, so that the field cannot stand for the column. */
  isUneven: boolean;
  /** True once some row has been given the stored period for want of any other. */
  isAssumed = false;

  private readonly isStated: boolean;
  private readonly scale: number;
  private readonly storedDays: number;
  private readonly periodColumn: number | undefined;
  private readonly periodHeader: string;

  constructor(
    field: RateField,
    { roles, header, isOwn }: Layout,
    options: ReadOptions,
    mark: DecimalMark,
    private readonly currencies?: CurrencyReader,
  ) {
    this.column = roles[field]?.[0];
    const caption = getCaption(header, this.column ?? -1);
    const name = header.names[this.column ?? -1] ?? "";
    // The column's own name comes before the band above it.
    const stated = options[`${field}Period`] ?? periodIn(name) ?? periodIn(caption);
    this.amounts = new AmountReader(name, mark);
    this.isStated = !!stated || (isOwn && name === field);
    this.period = stated ?? STORED_PERIODS[field];
    this.scale = scaleIn(caption);
    this.storedDays = countDays(STORED_PERIODS[field]);
    this.factor = (this.storedDays * this.scale) / countDays(this.period);
    this.periodColumn = roles[`${field}Period`]?.[0];
    this.periodHeader = header.names[this.periodColumn ?? -1] ?? "";
    this.isUneven = this.periodColumn !== undefined;
  }

  /** Null when it is unknown: blank, zero, not a number, in another currency or of a period that cannot be read. */
  read(row: Row): number | null {
    if (this.column === undefined) return null;
    const rate = this.amounts.read(row.cells[this.column], row.line);
    const value = rate?.[this.amounts.mark];
    if (!rate || !value || this.currencies?.accepts(rate.currency, row, this.column) === false) return null;

    let { period } = rate;
    if (!period && this.periodColumn !== undefined) {
      const text = toText(row.cells[this.periodColumn]);
      period = parsePeriodCell(text, this.periodHeader);
      if (!period && !standsForBlank(text)) return null;
    }
    if (!period && !this.isStated) this.isAssumed = true;
    if (!period && !rate.isScaled) return scaleAmount(value, this.factor);
    // "1.5M" under "Impressions (millions)" is not scaled twice.
    const factor = (this.storedDays * (rate.isScaled ? 1 : this.scale)) / countDays(period ?? this.period);
    if (period || factor !== this.factor) this.isUneven = true;
    return scaleAmount(value, factor);
  }
}
