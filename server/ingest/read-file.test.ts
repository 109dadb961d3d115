import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { importContent, scratchFile, storedRows } from "@/test-support/fixtures";
import { openInputFile } from "./input-file";
import { previewFile } from "./preview-file";

const HEADER = ["Unit #", "Name", "Latitude", "Longitude", "IMP 18+ Weekly", "Net Rate", "Population"];
const ROWS = [
  ["00123", "Café Peña", 40.7105, -74.0005, 150_000, 1250.5, "900"],
  ["B-2", 'The "Big" one, north', 40.711, -74.001, 25_000, 300, "800"],
];
const EXPECTED = ROWS.map(([id, name, lat, lon, reach, cost, Population]) => ({
  id,
  name,
  lat,
  lon,
  reach,
  cost,
  extra: { Population },
}));

function text({ separator = ",", end = "\n", number = String, header = HEADER, rows = ROWS } = {}) {
  const cell = (value) => (typeof value === "number" ? number(value) : value);
  const quoted = (value) =>
    value.includes(separator) || value.includes('"') ? `"${value.replaceAll('"', '""')}"` : value;
  return [header, ...rows].map((row) => row.map(cell).map(quoted).join(separator)).join(end) + end;
}
const inLocale = (locale) => (value) => value.toLocaleString(locale, { maximumFractionDigits: 6 });
const features = ROWS.map((row) => ({
  type: "Feature",
  geometry: { type: "Point", coordinates: [row[3], row[2]] },
  properties: Object.fromEntries([0, 1, 4, 5, 6].map((column) => [HEADER[column], row[column]])),
}));
const columnData = HEADER.map((name, column) => ({ name, data: ROWS.map((row) => row[column]) }));
const workbook = (...sheets) => writeWorkbook(sheets.map(([sheet, data]) => ({ sheet, data }))).toBuffer();

test.each(
  Object.entries({
    "a clean CSV": text(),
    "Windows line ends and a byte-order mark": `\ufeff${text({ end: "\r\n" })}`,
    "old Mac line ends": text({ end: "\r" }),
    "semicolons and German numbers, in Windows-1252": iconv.encode(
      text({ separator: ";", number: inLocale("de") }),
      "win1252",
    ),
    "tabs and French numbers, in UTF-16": iconv.encode(text({ separator: "\t", number: inLocale("fr") }), "utf16"),
    "pipes and American numbers": text({ separator: "|", number: inLocale("en") }),
    "twenty rows of title, and empty rows": `sep=,\n${"Spring proposal; rates, terms\n,,\n".repeat(10)}${text({ end: "\n\n" })}`,
    "spaces and another letter case": text({
      header: [" UNIT# ", "name", " LAT", "lng ", "imp_18+_weekly", "NetRate", "Population"],
      number: (value) => ` ${value} `,
    }),
    "four-week audiences and weekly rates": text({
      header: HEADER.with(4, "IMP 18+ 4 Week").with(5, "Weekly rate"),
      rows: ROWS.map((row) => row.with(4, row[4] * 4).with(5, `$${(row[5] / 4).toFixed(4)}`)),
    }),
    "one coordinate cell": text({
      header: HEADER.toSpliced(2, 2, "Where"),
      rows: ROWS.map((row) => row.toSpliced(2, 2, `${row[2]}, ${row[3]}`)),
    }),
    WKT: text({
      header: HEADER.toSpliced(2, 2, "the_geom"),
      rows: ROWS.map((row) => row.toSpliced(2, 2, `POINT (${row[3]} ${row[2]})`)),
    }),
    gzip: gzipSync(text()),
    GeoJSON: JSON.stringify({ type: "FeatureCollection", features }, null, 2),
    "GeoJSON, a feature a line": features.map((feature) => JSON.stringify(feature)).join("\n"),
    Parquet: Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 1 })),
    "a workbook with a cover sheet": workbook(["Cover", [["Proposal"]]], ["Grid", [["Title"], [], HEADER, ...ROWS]]),
  }),
)("%s gives the same rows", async (name, content) => {
  expect(await importContent("billboards", name, await content)).toMatchObject({ imported: 2, rejected: 0 });
  expect(await storedRows("billboards", name)).toMatchObject(EXPECTED);
});

async function preview(content, options = {}) {
  const file = await openInputFile(scratchFile(await content));
  try {
    return await previewFile(file, { kind: "billboards", map: {}, ...options });
  } finally {
    await file.handle.close();
  }
}

test.each([
  ...[
    "Inventory #",
    "Panel ID",
    "Vendor Inventory #",
    "Plant Unit ID",
    "Geopath Spot ID",
    "Store Number",
    "fsq_place_id",
    "placekey",
  ].map((header) => ["id", header]),
  ...["Weekly A18+ Impressions", "Total Weekly Impressions", "Contacts (weekly)"].map((header) => ["reach", header]),
  ...["4 Week Rate Card", "4 Week Negotiated Rate", "price"].map((header) => ["cost", header]),
  ...["Media", "Media Type", "Format name"].map((header) => ["format", header]),
  ...["Plant Operator", "Publisher", "Media owner"].map((header) => ["vendor", header]),
  ...["Market", "Dma Name", "City"].map((header) => ["market", header]),
  ...["brands", "brand.names.primary"].map((header) => ["brand", header, "places"]),
  ...["top_category", "basic_category"].map((header) => ["category", header, "places"]),
])("the %s is found under %j, among look-alikes", async (field, header, kind = "billboards") => {
  const { reading } = await preview(
    `CPM,Production Cost,Reach %,Store_Long,Store_Lat,${header}\n5,6,7,-74.1,40.1,8\n`,
    { kind },
  );
  const { unit, setupCost, ...columns } = reading.columns;
  expect(columns).toEqual({ lat: "Store_Lat", lon: "Store_Long", [field]: header });
});

test("Overture's nested columns and WKB points are read", async () => {
  const point = (lon, lat) =>
    Buffer.concat([Buffer.from("0101000000", "hex"), Buffer.from(new Float64Array([lon, lat]).buffer)]);
  const leaf = (name) => ({ name, type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" });
  const group = (name) => ({ name, num_children: 1, repetition_type: "OPTIONAL" });
  const content = parquetWriteBuffer({
    schema: [
      { name: "root", num_children: 2 },
      { name: "geometry", type: "BYTE_ARRAY", repetition_type: "REQUIRED" },
      group("brand"),
      group("names"),
      leaf("primary"),
    ],
    columnData: [
      { name: "geometry", data: [point(2.35, 48.85), point(13.4, 52.5)] },
      { name: "brand", data: [{ names: { primary: "Acme" } }, null] },
    ],
  });
  await importContent("places", "overture", Buffer.from(content));
  expect(await storedRows("places", "overture")).toMatchObject([
    { lat: 48.85, lon: 2.35, brand: "Acme" },
    { lat: 52.5, lon: 13.4, brand: "" },
  ]);
});

test("what lies past the sample still decides the order, the decimal mark and the encoding", async () => {
  const many = (line) => `${line}\n`.repeat(30_000);
  await importContent("places", "late order", `${many("-80.1409,25.7891")}-122.4194,37.7749\n`);
  expect((await storedRows("places", "late order"))[0]).toMatchObject({ lat: 25.7891, lon: -80.1409 });

  const content = `name;lat;lon;cost\n${many("Main Street;40.71;-74.01;300")}x;40.71;-74.01;1.250\nCafé;40.71;-74.01;9,50\n`;
  await importContent("billboards", "late mark", iconv.encode(content, "win1252"));
  expect((await storedRows("billboards", "late mark")).slice(-3)).toMatchObject([
    { cost: 300 },
    { cost: 1250 },
    { name: "Café", cost: 9.5 },
  ]);
});

test.each([
  [
    "unnamed columns within ±90",
    "2.3522,48.8566\n13.405,52.52\n",
    "--map 'lat=Column 2' --map 'lon=Column 1'",
    { lat: 48.8566, lon: 2.3522 },
  ],
  ["named columns that look swapped", "lat,lon\n-122.41,37.77\n", "--map lat=lon --map lon=lat", { lat: 37.77 }],
  ["two sets of coordinates", "lat,lon,wkt\n40.71,-74,POINT (-74 40.71002)\n", "--map point=wkt", { lat: 40.71002 }],
  ["a doubtful decimal mark", "lat,lon,cost\n40.71,-74.1,1.250\n", "--decimal comma", { cost: 1250 }],
  ["two currencies", "lat,lon,cost\n40.71,-74.1,$5\n40.71,-74.1,€7\n", "--currency EUR", { cost: null }],
  ["pairs that would lie in Antarctica", 'id,Coordinates\n1,"-73.98, 40.75"\n', "--order lon-lat", { lat: 40.75 }],
  ["two sheets", workbook(["A", [HEADER, ROWS[0]]], ["B", [HEADER, ROWS[1]]]), "--sheet B", { lat: 40.711 }],
])("%s raise a question that a flag settles", async (_, content, flags, firstPoint) => {
  const { obstacle } = await preview(content);
  await expect(importContent("billboards", "doubtful", await content)).rejects.toThrow(flags);
  expect((await preview(content, obstacle.ambiguity.choices[1].options)).points[0]).toMatchObject(firstPoint);
});

test.each(
  [
    ["", "The file is empty"],
    ["lat,lon\n", "a header but no rows"],
    ["Location,Width,Height\nHigh St,10.5,20.25\n", "no coordinates"],
    ["id,Easting,Northing\na,327366.8,6766352.2\n", '"Easting" and "Northing" are projected'],
    ["id,lat,lon\na,,\nb,N/A,x\n", "Line 2: The latitude is blank"],
    ['id,lat,lon\n"a,40.7,-74\nb,40.7,-74\n', "Line 2 has a quotation mark that is never closed"],
    [gzipSync(text()).subarray(0, 60), "damaged or cut short"],
    [JSON.stringify({ features }).slice(0, -2), "cut short"],
    ["PAR1 and nothing else", "Parquet file cannot be read"],
    ["PK\x03\x04 and nothing else", "not a readable XLSX workbook"],
    [readFileSync("docs/images/search.webp"), "not a file that Nearboard reads"],
  ].map(([content, message]) => ({ content, message })),
)("a bad file is refused: $message", async ({ content, message }) => {
  await expect(importContent("places", "refused", content)).rejects.toThrow(message);
});

test("a workbook's rejections carry the sheet's own row numbers", async () => {
  const { rejections } = await preview(workbook(["Grid", [[], [], HEADER, ROWS[0], [], ROWS[1].with(2, "soon")]]));
  expect(rejections).toEqual([{ line: 6, reason: 'The latitude "soon" is not a number' }]);
});

test.each([
  ["Total Net Cost,4 Week Rate Card", { cost: 20 }],
  ["Posting Cost,Net Media Cost", { cost: 20 }],
  ["Production Cost,Net Rate (excl. production)", { cost: 20 }],
  ["Price ex VAT,Impacts (000s)", { cost: 10, reach: 20_000 }],
  ["10 Day Rate,Weekly Target Impressions", { cost: 28, reach: 20 }],
])("under %s, the values 10 and 20 read as %j", async (headers, values) => {
  expect((await preview(`lat,lon,${headers}\n40.71,-74.01,10,20\n`)).points).toMatchObject([values]);
});

test("no row is hidden by a header-like row further down", async () => {
  const stacked = await preview("Unit #,Lat,Lon\na,40.7,-74.1\nUnit #,Lat,Lon,Rate\nb,40.7,-74.1\n");
  expect([stacked.points.length, stacked.rejections.length]).toEqual([2, 1]);
  expect(
    (await preview('Name,Address,Location\nHigh Point,"12 Main St, Unit #4","35.9512, -80.0012"\n')).points,
  ).toHaveLength(1);
});

test("a workbook's currency is read from its number format", async () => {
  const rate = { value: 300, format: "[$£-809]#,##0" };
  expect(
    (
      await preview(
        workbook([
          "Grid",
          [
            ["lat", "lon", "Rate"],
            [51.5, -0.1, rate],
          ],
        ]),
      )
    ).reading.currency,
  ).toBe("GBP");
});

test("with only one coordinate chosen, the preview asks for the other and keeps its columns on offer", async () => {
  const file = await openInputFile(scratchFile("id,up,across\na,40,-74\n"));
  const preview = (map) => previewFile(file, { kind: "places", map });
  expect(await preview({ lat: "up", lon: "" })).toMatchObject({
    headers: ["id", "up", "across"],
    reading: {},
    obstacle: { message: expect.stringContaining("Choose a column for lon too") },
  });
  expect((await preview({ lat: "up", lon: "across" })).points).toMatchObject([{ lat: 40, lon: -74 }]);
  await file.handle.close();
});
