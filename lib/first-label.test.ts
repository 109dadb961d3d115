import { expect, test } from "vitest";
import { findFirstLabel } from "./first-label";

const style = (...layers) => layers.map((text) => ({ type: text.split(" ")[0], "source-layer": text.split(" ")[1] }));

test("street names count, though borders are drawn after them and water names before the roads", () => {
  const layers = style(
    "fill water",
    "symbol water_name",
    "line transportation",
    "fill building",
    "symbol transportation_name",
    "line boundary",
    "symbol place",
  );
  expect(findFirstLabel(layers)).toBe(4);
});

test("with no roads it is the last run of labels, and with no labels the top", () => {
  expect(findFirstLabel(style("background", "symbol water_name", "line states", "symbol cities"))).toBe(3);
  expect(findFirstLabel(style("background", "line road"))).toBe(2);
});
