/** The cell that holds the grid's one tab stop. The header is row -1. */
export type Cursor = Record<"row" | "column", number>;

export type Extent = Record<"rows" | "columns" | "rowsInView", number>;

export const clampCursor = ({ row, column }: Cursor, { rows, columns }: Omit<Extent, "rowsInView">): Cursor => ({
  row: Math.max(-1, Math.min(rows - 1, row)),
  column: Math.max(0, Math.min(columns - 1, column)),
});

/** Undefined for a key that moves nothing. With Ctrl or Cmd, an arrow goes to the edge. */
export function moveCursor({ row, column }: Cursor, key: string, isFar: boolean, extent: Extent): Cursor | undefined {
  const page = Math.floor(extent.rowsInView);
  const moves: Record<string, Partial<Cursor>> = {
    ArrowUp: { row: isFar ? 0 : row - 1 },
    ArrowDown: { row: isFar ? extent.rows : row + 1 },
    ArrowLeft: { column: isFar ? 0 : column - 1 },
    ArrowRight: { column: isFar ? extent.columns : column + 1 },
    PageUp: { row: Math.max(Math.min(row, 0), row - page) },
    PageDown: { row: row + page },
    Home: { row: 0 },
    End: { row: extent.rows },
  };
  return moves[key] && clampCursor({ row, column, ...moves[key] }, extent);
}
