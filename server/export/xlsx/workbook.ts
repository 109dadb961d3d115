import type { CellType } from "../column";
import type { ExportCell } from "../csv-file";

/** Stands at the top of every sheet. */
export interface Heading {
  title: string;
  subtitle: string;
}

export interface SheetColumn {
  header: string;
  type: CellType;
  hasTotal: boolean;
}

/** One with no rows is left out. */
export interface TableSheet {
  name: string;
  columns: SheetColumn[];
  /** How many of the first columns name a row. They stay in view, and are printed on every page. */
  keyColumns: number;
  batches: AsyncIterable<ExportCell[][]>;
}

/** One with no value is left out. A number is a count unless it says otherwise. */
export type Fact = [label: string, value: ExportCell | undefined, type?: CellType];
type Section = [heading: string, facts: Fact[]];

export interface SummarySheet {
  name: string;
  headline: string;
  currency: string;
  sections: Section[];
}

export interface Workbook extends Heading {
  sheets: (SummarySheet | TableSheet)[];
}
