import { type Row, toText } from "../table";
import { parseRate } from "../values/rate";
import type { Header } from "./find-header";
import { dropAsides, has, readTerms, type Term } from "./terms";

const SAMPLED_ROWS = 300;
/** Enough to tell what a cell is. */
const SAMPLED_LENGTH = 200;

/** What a column's header and first cells show. The cells are looked at only if the header makes them matter. */
export class ColumnEvidence {
  readonly name: string;
  /** The header with what a band or a second row adds. */
  readonly caption: string;
  readonly terms: Term[];
  readonly followsStreet: boolean;
  private sampled: string[] | undefined;
  private parsed: (number | undefined)[] | undefined;

  constructor(
    readonly index: number,
    header: Header,
    private readonly rows: Row[],
  ) {
    this.name = header.names[index] ?? "";
    this.caption = getCaption(header, index);
    this.terms = dropAsides(readTerms(this.name));
    this.followsStreet = has(readTerms(header.names[index - 1] ?? ""), "street", "address");
  }

  /** The first cells that are not blank. */
  get values(): string[] {
    this.sampled ??= this.rows
      .map(({ cells }) => toText(cells[this.index]).slice(0, SAMPLED_LENGTH))
      .filter((text) => text !== "" && text !== this.name)
      .slice(0, SAMPLED_ROWS);
    return this.sampled;
  }

  /** Row by row, so that two columns can be compared. */
  get amounts(): (number | undefined)[] {
    this.parsed ??= this.rows.slice(0, SAMPLED_ROWS).map(({ cells }) => {
      const amount = parseRate(cells[this.index]);
      return amount && Math.max(amount.point, amount.comma);
    });
    return this.parsed;
  }

  /** The part of the rows that have a value. */
  get filled(): number {
    return this.rows.filter(({ cells }) => toText(cells[this.index]) !== "").length / this.rows.length;
  }

  /** The part of the values that no earlier row has. */
  get distinct(): number {
    return new Set(this.values).size / (this.values.length || 1);
  }

  share(test: RegExp | ((text: string) => unknown)): number {
    const passing = this.values.filter((text) => (test instanceof RegExp ? test.test(text) : test(text)));
    return passing.length / (this.values.length || 1);
  }
}

export function getCaption({ names, notes }: Header, column: number): string {
  return `${names[column] ?? ""} ${notes?.[column] ?? ""}`.trim();
}
