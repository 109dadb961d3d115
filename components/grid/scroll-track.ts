// Browsers cap an element's height, so a long list scrolls on a track of fewer rows. The row at a slot of the track is
// `slot + shift`. The wheel and the keys keep the shift, and so move row by row; the thumb sets it in proportion.

export const TRACK_ROWS = 100_000;
/** Each end of the track holds this many rows unscaled, so that the wheel can reach the first and the last. */
const MARGIN = 2000;

const scale = (position: number, length: number, count: number): number =>
  count <= TRACK_ROWS
    ? 0
    : Math.round((count - TRACK_ROWS) * Math.min(1, Math.max(0, (position - MARGIN) / (length - 2 * MARGIN))));

/** The shift when the thumb has been dragged to a slot. */
export const findShiftAtSlot = (slot: number, count: number): number => scale(slot, TRACK_ROWS, count);

/** The shift that puts the thumb where it belongs when a row is at the top. */
export const findShiftAtRow = (row: number, count: number): number => scale(row, count, count);

/** The top row, which may be a fraction, after the least scroll that shows all of a row. */
export const findTopToReveal = (row: number, top: number, rowsInView: number): number =>
  Math.min(row, Math.max(top, row + 1 - rowsInView));
