import { expect, test } from "vitest";
import { billboardExportColumns } from "./report-sheets";

test("the cells of a rate column that are no numbers make one note, not a second rate", () => {
  const datasets = [
    { name: "a", extraColumns: ["Net Rate"], offerFields: [], fieldHeaders: { cost: "Net Rate" } },
    { name: "b", extraColumns: ["Price", "Lit"], offerFields: [], fieldHeaders: { cost: "Price" } },
  ];
  const kept = billboardExportColumns({}, "USD", false, datasets, []).slice(-2);
  expect(kept.map(([header, read]) => [header, read({ dataset: "a", extra: { "Net Rate": "TBD" } })])).toEqual([
    ["cost note", "TBD"],
    ["Lit", ""],
  ]);
});
