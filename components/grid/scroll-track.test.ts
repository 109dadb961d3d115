import { expect, test } from "vitest";
import { moveCursor } from "./move-cursor";
import { findShiftAtRow, findShiftAtSlot, findTopToReveal, TRACK_ROWS } from "./scroll-track";

const IN_VIEW = 45;

test.each([50, TRACK_ROWS, TRACK_ROWS + 1, 250_000, 3_000_000])("each of %i rows can be at the top", (count) => {
  const lastSlot = Math.min(count, TRACK_ROWS) - IN_VIEW;
  const offTrack = [];
  let before = 0;
  for (let row = 0; row <= count - IN_VIEW; row++) {
    const slot = row - findShiftAtRow(row, count);
    if (slot < before || slot > lastSlot) offTrack.push(row);
    before = slot;
  }
  expect(offTrack).toEqual([]);
  expect([findShiftAtSlot(0, count), lastSlot + findShiftAtSlot(lastSlot, count)]).toEqual([0, count - IN_VIEW]);
});

test("the thumb stays where it was dropped, and halfway is the middle row", () => {
  for (let slot = 0; slot < TRACK_ROWS; slot += 37.3) {
    const shift = findShiftAtSlot(slot, 3_000_000);
    expect(findShiftAtRow(slot + shift, 3_000_000)).toBe(shift);
  }
  expect(TRACK_ROWS / 2 + findShiftAtSlot(TRACK_ROWS / 2, 3_000_000)).toBe(1_500_000);
});

test("a row is revealed by the least scroll", () => {
  expect([3, 10, 14, 18, 30].map((row) => findTopToReveal(row, 10, 8.5))).toEqual([3, 10, 10, 10.5, 22.5]);
});

test("keys move the cursor within the grid, and only the arrow leaves the rows for the header", () => {
  const press = (row, key, isFar = false) =>
    moveCursor({ row, column: 1 }, key, isFar, { rows: 50, columns: 4, rowsInView: 8.5 });
  expect(["ArrowUp", "PageUp", "PageDown", "End"].map((key) => press(0, key).row)).toEqual([-1, 0, 8, 49]);
  expect(["ArrowDown", "PageUp", "Home"].map((key) => press(49, key).row)).toEqual([49, 41, 0]);
  expect(press(5, "ArrowRight", true)).toEqual({ row: 5, column: 3 });
  expect(press(5, "x")).toBeUndefined();
});
