import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { readTable } from "@/test-support/read-table";

function buildOutline(crs) {
  const counts = Buffer.from(new Uint32Array([3, 1, 5]).buffer);
  const corners = Buffer.from(new Float64Array([1, 1, 3, 1, 3, 5, 1, 5, 1, 1]).buffer);
  return Buffer.from(
    parquetWriteBuffer({
      columnData: [
        { name: "geometry", type: "BYTE_ARRAY", data: [Buffer.concat([Buffer.from([1]), counts, corners])] },
      ],
      kvMetadata: [{ key: "geo", value: JSON.stringify({ columns: { geometry: { encoding: "WKB", crs } } }) }],
    }),
  );
}

test("an outline stands at its centre, unless its datum is another", async () => {
  const near = { name: "ETRS89", datum_ensemble: { name: "European Terrestrial Reference System 1989 ensemble" } };
  for (const crs of [undefined, null, near])
    expect((await readTable(buildOutline(crs))).cells).toEqual([["POINT (2 3)"]]);
  await expect(readTable(buildOutline({ name: "Tokyo", datum: { name: "Tokyo" } }))).rejects.toThrow("are in Tokyo");
});

test("a list is one cell, and Overture's categories are also joined in one column", async () => {
  const text = (name) => ({ name, type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" });
  const content = parquetWriteBuffer({
    schema: [
      { name: "root", num_children: 1 },
      { name: "categories", num_children: 2, repetition_type: "OPTIONAL" },
      text("primary"),
      { name: "alternate", num_children: 1, converted_type: "LIST", repetition_type: "OPTIONAL" },
      { name: "list", num_children: 1, repetition_type: "REPEATED" },
      text("element"),
    ],
    columnData: [{ name: "categories", data: [{ primary: "cafe", alternate: ["bakery", "bar"] }] }],
  });
  expect((await readTable(Buffer.from(content))).records).toEqual([
    { categories: "cafe; bakery; bar", "categories.primary": "cafe", "categories.alternate": "bakery; bar" },
  ]);
});
