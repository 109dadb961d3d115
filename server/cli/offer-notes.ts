import { qualifiedId } from "@/lib/billboard-choice";
import { isUnconfirmed, UNCONFIRMED } from "@/lib/flight";
import type { Question } from "@/lib/search-request";
import type { RankedBillboard } from "@/lib/search-result";

/** As `--pin` and `--ban` take it. Vendors share ids, so among several datasets it names its own. */
export const nameBillboard = ({ billboards }: Question, row: { dataset: string; id: string }): string =>
  billboards.some((name) => name !== row.dataset) ? qualifiedId(row) : row.id;

/** Adds a last column that marks unconfirmed dates and other offers, if any row has either. */
export function withOfferNotes(
  table: string[][],
  question: Question,
  rows: Pick<RankedBillboard, "availability" | "otherOffers">[],
): string[][] {
  const notes = rows.map((row) => {
    const others = row.otherOffers?.map((offer) => nameBillboard(question, offer)).join(", ");
    return [isUnconfirmed(question, row) && UNCONFIRMED, others && `Also offered as ${others}`]
      .filter(Boolean)
      .join("; ");
  });
  return notes.some(Boolean) ? table.map((cells, line) => [...cells, notes[line - 1] ?? "Notes"]) : table;
}
