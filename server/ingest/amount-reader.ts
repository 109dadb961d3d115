import type { Amount, DecimalMark } from "@/lib/amount";
import { AmbiguousFile } from "./ambiguity";
import { type Cell, toText } from "./table";
import { parseRate, type Rate } from "./values/rate";

/** No real reach or cost is near this, and sums of such numbers stay finite. */
const MAX_AMOUNT = 1e15;

/** Reads a column of amounts, and notes on the way what its cells prove about the decimal mark. */
export class AmountReader {
  readonly proven = new Set<DecimalMark>();
  private readonly doubts = new Map<DecimalMark, { line: number; text: string; amount: Amount }>();

  constructor(
    private readonly header: string,
    readonly mark: DecimalMark,
  ) {}

  /** Undefined when the value is blank, or no number that could be real. */
  read(cell: Cell | undefined, line: number): Rate | undefined {
    const amount = parseRate(cell);
    if (!amount) return undefined;
    if (amount.proves) this.proven.add(amount.proves);
    if (amount.fractionUnder && !this.doubts.has(amount.fractionUnder))
      this.doubts.set(amount.fractionUnder, { line, text: toText(cell), amount });
    const value = amount[this.mark];
    return value === 0 || (value > 1 / MAX_AMOUNT && value < MAX_AMOUNT) ? amount : undefined;
  }

  /**
   * The decimal mark for ambiguous values such as "1,250". The column's other cells decide. If they cannot,
   * the rest of the file may show that it is a thousands separator, but never that it is a fraction.
   */
  settled(elsewhere: DecimalMark): DecimalMark {
    const [doubt] = this.doubts.values();
    if (!doubt) return this.mark;
    const [proven] = this.proven;
    if (proven && this.proven.size === 1) return proven;
    if (!proven && !this.doubts.has(elsewhere)) return elsewhere;
    const { line, text, amount } = this.doubts.get(elsewhere) ?? doubt;
    throw new AmbiguousFile({
      question: `In "${this.header}", "${text}" on line ${line} could be ${amount.point} or ${amount.comma}. Which is it?`,
      choices: (["point", "comma"] as const).map((decimal) => ({
        label: String(amount[decimal]),
        options: { decimal },
      })),
    });
  }
}
