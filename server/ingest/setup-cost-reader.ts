import type { DecimalMark } from "@/lib/amount";
import { AmountReader } from "./amount-reader";
import { getCaption } from "./columns/column-evidence";
import type { Layout } from "./columns/find-layout";
import { scaleIn } from "./columns/header-units";
import type { CurrencyReader } from "./currency-reader";
import { type Row, toText } from "./table";
import { isFreeOfCharge, standsForBlank } from "./values/rate";

/** Adds up the charges that are paid once. */
export class SetupCostReader {
  readonly amounts: AmountReader;
  /** Rows with a charge that cannot be read. */
  unread = 0;
  private readonly parts: { column: number; scale: number }[];

  constructor(
    { roles: { setupCost = [] }, header }: Layout,
    mark: DecimalMark,
    private readonly currencies: CurrencyReader,
  ) {
    this.amounts = new AmountReader(setupCost.map((column) => header.names[column]).join('" or "'), mark);
    this.parts = setupCost.map((column) => ({ column, scale: scaleIn(getCaption(header, column)) }));
  }

  /** Null if the row states none. Undefined if a part cannot be read, since the rest would pass for the whole. */
  read(row: Row): number | null | undefined {
    let sum: number | null = null;
    for (const { column, scale } of this.parts) {
      const amount = this.amounts.read(row.cells[column], row.line);
      const text = toText(row.cells[column]);
      if (amount && !amount.period && this.currencies.accepts(amount.currency, row, column))
        sum = (sum ?? 0) + amount[this.amounts.mark] * (amount.isScaled ? 1 : scale);
      else if (isFreeOfCharge(text)) sum ??= 0;
      else if (!standsForBlank(text)) {
        this.unread++;
        return undefined;
      }
    }
    return sum && this.parts.length > 1 ? Number(sum.toPrecision(14)) : sum;
  }
}
