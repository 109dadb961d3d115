import { MAX_READ_COLUMNS, tooManyColumns } from "../../limits";
import type { Cell, Row, RowBatch } from "../../table";
import { inBatches } from "../in-batches";
import type { Attributes } from "../parse-xml";
import { MergeFiller } from "./merge-filler";
import type { Sheet, Workbook } from "./open-workbook";
import { isTrue, streamPart } from "./parse-part";
import { RichText, unescapeText } from "./rich-text";
import { parseColumn, type SheetOutline, scanSheet } from "./scan-sheet";

export async function* readSheet(workbook: Workbook, sheet: Sheet): AsyncGenerator<RowBatch> {
  sheet.outline ??= await scanSheet(sheet.part);
  const reader = new SheetReader(workbook, sheet.outline);
  for await (const progress of streamPart(sheet.part, reader)) {
    const finished = reader.finished.splice(0);
    for (const rows of inBatches(finished.length, (index) => reader.resolve(finished[index] as PendingRow)))
      yield { rows, progress };
  }
}

/** Shared texts are looked up a batch at a time, since a little XML can refer to a great deal of text. */
interface PendingRow extends Row {
  /** The places whose cell is still the number of a shared text. */
  shared: number[];
}

class SheetReader {
  readonly finished: PendingRow[] = [];
  private readonly places: Map<number, number>;
  private readonly merges: MergeFiller;
  private readonly inline = new RichText();
  private row: PendingRow = { line: 0, cells: [], shared: [] };
  private column = -1;
  private cell: Attributes = {};

  constructor(
    private readonly workbook: Workbook,
    private readonly outline: SheetOutline,
  ) {
    this.places = new Map(outline.columns.map((column, place) => [column, place]));
    this.merges = new MergeFiller(outline);
  }

  open(name: string, readAttributes: () => Attributes): void {
    if (name === "c") {
      this.cell = readAttributes();
      this.column = this.cell.r ? parseColumn(this.cell.r) : this.column + 1;
    } else if (name === "row") {
      const { r, hidden, ht } = readAttributes();
      this.row = { line: Number(r) || this.row.line + 1, cells: [], shared: [] };
      if (isTrue(hidden) || Number(ht) === 0) this.row.isHidden = true;
      this.column = -1;
    } else this.inline.open(name);
  }

  close(name: string, text: string): void {
    if (name === "v") {
      if (text !== "") this.readValue(text);
    } else if (name === "is") this.put(this.inline.take());
    // A row with no value of its own stays out, even under a merge: it is the lower half of the row above.
    else if (name === "row" && this.row.cells.length > 0) this.finished.push(this.row);
    else this.inline.close(name, text);
  }

  resolve({ shared, ...row }: PendingRow): Row {
    for (const place of shared) row.cells[place] = this.workbook.strings.get(Number(row.cells[place]));
    if (row.cells.some((cell) => cell !== "")) this.merges.fill(row);
    return row;
  }

  /** A formula's value is the one that was saved with it. */
  private readValue(text: string): void {
    const { t: type = "n", s: style = 0 } = this.cell;
    const value = Number(text);
    if (type === "s") this.row.shared.push(this.put(value));
    else if (type === "b") this.put(isTrue(text) ? "TRUE" : "FALSE");
    else if (type === "d") this.put(text.replace(/T00:00:00(\.0+)?Z?$/, ""));
    else if (type !== "n" || !Number.isFinite(value)) this.put(unescapeText(text));
    else {
      const { show, currency } = this.workbook.formats[Number(style)] ?? {};
      const place = this.put(show ? show(value) : value);
      if (!currency) return;
      this.row.currencies ??= [];
      this.row.currencies[place] = currency;
    }
  }

  /** Returns its place in the row. Every row is as wide as the table, since a sheet's columns cannot shift. */
  private put(cell: Cell): number {
    const { cells } = this.row;
    // The scan does not see cells that give no reference.
    const place = this.places.get(this.column) ?? this.column;
    if (place >= MAX_READ_COLUMNS) throw tooManyColumns();
    const width = Math.max(place + 1, this.outline.columns.length);
    while (cells.length < width) cells.push("");
    cells[place] = cell;
    return place;
  }
}
