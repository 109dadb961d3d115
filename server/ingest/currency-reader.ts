import { currencyIn, distinctCurrencies, isSameCurrency } from "@/lib/currency";
import { AmbiguousFile } from "./ambiguity";
import { getCaption } from "./columns/column-evidence";
import type { Layout } from "./columns/find-layout";
import { type Row, toText } from "./table";

/** Characters for "price" and "fee" that Japanese writes otherwise. Under them "¥" is the yuan. */
const SIMPLIFIED_CHINESE = /[价费额纬经]/;

/** Finds the currency of each cost: by its sign, a column, its cell's format or its header. */
export class CurrencyReader {
  private readonly found = new Set<string>();
  private readonly column: number | undefined;
  private readonly byHeader = new Map<number, string | undefined>();
  /** Settles a sign that several currencies share. */
  private readonly likely: string | undefined;
  private last: { text: string; code: string | undefined } = { text: "", code: undefined };

  constructor(
    { roles, header }: Layout,
    private readonly chosen: string | undefined,
  ) {
    this.column = roles.currency?.[0];
    this.likely = chosen ?? (SIMPLIFIED_CHINESE.test(header.names.join()) ? "CNY" : undefined);
    for (const column of [...(roles.cost ?? []), ...(roles.setupCost ?? [])])
      this.byHeader.set(column, currencyIn(getCaption(header, column), this.likely));
  }

  get code(): string {
    return this.chosen ?? distinctCurrencies(this.found)[0] ?? "";
  }

  /** What the row's own currency column says. */
  readColumn({ cells }: Row): string | undefined {
    if (this.column === undefined) return undefined;
    const text = toText(cells[this.column]);
    if (text !== this.last.text) this.last = { text, code: currencyIn(text, this.likely) };
    return this.last.code;
  }

  note(code: string | undefined): void {
    if (code) this.found.add(code);
  }

  /** False if the amount is in another currency than the one chosen. `sign` is what its text shows. */
  accepts(sign: string | undefined, row: Row, column: number): boolean {
    const [beside, shown] = [this.readColumn(row), row.currencies?.[column]];
    const named = beside ?? (shown === "$" ? undefined : shown) ?? this.byHeader.get(column);
    let currency = sign ?? named ?? shown;
    if (sign === "$") currency = beside ?? (named && isSameCurrency("$", named) ? named : sign);
    else if (sign === "JPY" || sign === "CNY") currency = currencyIn(toText(row.cells[column]), named ?? this.likely);
    if (!currency) return true;
    this.found.add(currency);
    if (sign === "$") this.note(named);
    return !this.chosen || isSameCurrency(currency, this.chosen);
  }

  /** Throws if there are several, and none has been chosen. */
  settle(): void {
    const codes = distinctCurrencies(this.found);
    if (codes.length < 2 || this.chosen) return;
    throw new AmbiguousFile({
      question: `The costs are in ${codes.join(" and ")}, and a dataset has one currency. Which should it keep? The other costs become unknown.`,
      choices: codes.map((currency) => ({ label: currency, options: { currency } })),
    });
  }
}
