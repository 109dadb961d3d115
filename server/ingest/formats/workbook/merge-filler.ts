import type { Cell, Row } from "../../table";
import type { SheetOutline } from "./scan-sheet";

/** Gives each cell of a merge its value. It only ever touches the rows and columns that the table has. */
export class MergeFiller {
  private next = 0;
  /** By place in the row, the last merge to have covered it. */
  private readonly covering: ({ bottom: number; cell: Cell; currency: string | undefined } | undefined)[] = [];

  constructor(private readonly outline: SheetOutline) {}

  /** Takes the rows in order. */
  fill(row: Row): void {
    const { merges, columns } = this.outline;
    for (let merge = merges[this.next]; merge && merge.top <= row.line; merge = merges[++this.next]) {
      const first = columns.indexOf(merge.left);
      const cell = merge.top === row.line ? (row.cells[first] ?? "") : "";
      if (cell === "") continue;
      const cover = { bottom: merge.bottom, cell, currency: row.currencies?.[first] };
      for (let place = first; (columns[place] ?? Number.POSITIVE_INFINITY) <= merge.right; place++)
        this.covering[place] = cover;
    }
    for (const [place, cover] of this.covering.entries()) {
      if (!cover || cover.bottom < row.line) continue;
      row.cells[place] = cover.cell;
      if (cover.currency) row.currencies = Object.assign(row.currencies ?? [], { [place]: cover.currency });
    }
  }
}
