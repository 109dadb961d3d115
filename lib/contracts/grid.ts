import {
  type GridRow,
  type GridSubtotals,
  gridPageRequestSchema,
  gridSelectionRequestSchema,
  gridSubtotalsRequestSchema,
  type SelectedBillboard,
} from "../grid";
import { screenRead, typed } from "./contract";

export const GRID_CONTRACTS = {
  gridPage: screenRead("/grid/page", gridPageRequestSchema, typed<GridRow[]>()),
  gridSubtotals: screenRead("/grid/subtotals", gridSubtotalsRequestSchema, typed<GridSubtotals>()),
  /** Refused past `MAX_SELECTED`. */
  gridSelection: screenRead("/grid/selection", gridSelectionRequestSchema, typed<SelectedBillboard[]>()),
};
