import { expect, test } from "vitest";
import { pointSchema } from "@/lib/point";
import { importContent } from "@/test-support/fixtures";
import { recordQueries } from "@/test-support/record-queries";
import { seeded, toCsv } from "@/test-support/synthetic-points";
import { forgetAnswers } from "../clickhouse/cached-query";
import { selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { findDataset, readCatalogue } from "./catalogue";
import { addPoint, changePoint, removePoint } from "./edit-point";
import { selectRows } from "./select-rows";
import { readRangesAndCurrency } from "./value-ranges";

test("rows and ranges follow every edit, mostly without reading all rows again", async () => {
  const random = seeded(14);
  const pick = (values) => values[Math.floor(random() * values.length)];
  const makeValues = () => ({
    reach: 1 + Math.floor(random() * 1e6),
    cost: pick([null, 1 + Math.floor(random() * 1e6)]),
  });
  const makeRow = (id) => ({ id, lat: 1.5, lon: 2.5, ...makeValues() });
  // The two share their keys, so an edit of one must not hide the other's row.
  const model = { ranged: [], "ranged too": [] };
  for (const [name, rows] of Object.entries(model)) {
    rows.push(...Array.from({ length: 12 }, (_, index) => makeRow(`${name} ${index}`)));
    await importContent("billboards", name, toCsv(rows));
  }
  const span = (rows, field) => {
    const known = rows.map((row) => row[field]).filter(Boolean);
    return known.length > 0 ? [Math.min(...known), Math.max(...known)] : null;
  };

  const history = [];
  const reads = { all: 0, added: 0 };
  for (let step = 0; step < 30; step++) {
    const name = pick(["ranged", "ranged", "ranged too"]);
    const rows = model[name];
    const [ref, row, action] = [{ kind: "billboards", name }, pick([pick(rows), rows.at(-1)]), step % 3];
    if (action === 0) {
      rows.push(makeRow(`new ${step}`));
      await addPoint({ ...ref, point: pointSchema.parse(rows.at(-1)) });
    } else if (action === 1) {
      await changePoint({ ...ref, id: row.id, point: Object.assign(row, makeValues()) });
    } else {
      rows.splice(rows.indexOf(row), 1);
      await removePoint({ ...ref, id: row.id });
    }
    const catalogue = await readCatalogue();
    const both = Object.keys(model).map((each) => findDataset(catalogue, "billboards", each));
    const dataset = findDataset(catalogue, "billboards", name);
    const stored = await selectFresh(sql`SELECT id, lat, lon, reach, cost FROM billboards WHERE ${selectRows(both)}`);
    expect(new Set(stored)).toEqual(new Set(Object.values(model).flat()));

    const ranges = { reach: span(rows, "reach"), cost: span(rows, "cost") };
    const [query] = await recordQueries(async () =>
      expect((await readRangesAndCurrency([dataset])).ranges).toEqual(ranges),
    );
    reads[query?.includes("(key <") ? "all" : "added"]++;
    history.push({ dataset, ranges });
  }
  expect(reads.all).toBeGreaterThan(1);
  expect(reads.added).toBeGreaterThan(15);

  // Earlier snapshots, and an import that recorded no keys.
  forgetAnswers();
  for (const { dataset, ranges } of history.reverse())
    expect((await readRangesAndCurrency([{ ...dataset, rangeKeys: undefined }])).ranges).toEqual(ranges);
});
