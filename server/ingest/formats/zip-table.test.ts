import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readTable } from "@/test-support/read-table";
import { buildZip, shapefileParts } from "@/test-support/table-files";

const FIELDS = [
  ["NAME", "C", 30],
  ["RATE", "N", 8],
  ["OPENED", "D", 8],
];
const geographic = (datum) =>
  `GEOGCS["GCS_${datum}",DATUM["D_${datum}",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]`;
const projected = (datum, method = "Transverse_Mercator") =>
  `PROJCS["Zone_18",${geographic(datum)},PROJECTION["${method}"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",-75.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]`;
const oneShop = (shape, more, name = "a") =>
  buildZip({ ...shapefileParts([shape], FIELDS, [[name, "900.5", "20270301"]]), ...more });

test.each([
  ["McDonald’s", "cp1252", "ANSI 1252"],
  ["Аптека", "cp1251", "1251"],
  ["東京", "shift_jis", "SJIS"],
  ["Café à Orléans", "utf8", "System"],
])("a shapefile's %s is read from %s", async (name, encoding, codePage) => {
  const more = { "shops.CPG": codePage, "shops.prj": geographic("North_American_1983"), "__MACOSX/._shops.shp": "x" };
  expect((await readTable(oneShop([-74.1, 40.7], more, iconv.encode(name, encoding)))).records).toEqual([
    { NAME: name, RATE: 900.5, OPENED: "2027-03-01", geometry: "POINT (-74.1 40.7)" },
  ]);
});

test("a projected outline is converted, and stands at its centre", async () => {
  const ring = [
    [499990, -10],
    [499990, 10],
    [500010, 10],
    [500010, -10],
    [499990, -10],
  ];
  const { records } = await readTable(oneShop(ring, { "shops.prj": projected("WGS_1984") }));
  expect(records[0].geometry).toBe("POINT (-75 0)");
});

test("a long shapefile keeps each shape with its record, and leaves out a deleted one", async () => {
  const numbers = Array.from({ length: 20_000 }, (_, index) => index);
  const parts = shapefileParts(
    numbers.map((n) => [n / 1000, 1]),
    FIELDS,
    numbers.map((n) => [`n${n}`, "********", ""]),
  );
  parts["shops.dbf"].write("*", 129);
  expect((await readTable(buildZip(parts))).cells).toEqual(
    numbers.slice(1).map((n) => [`n${n}`, "", "", `POINT (${n / 1000} 1)`]),
  );
});

test.each([0, 6])("a CSV zipped at level %d is read, and two raise a question", async (level) => {
  const files = { "grid/a.csv": "id,lat\n1,2\n", "grid/readme.txt": "Hello", "__MACOSX/grid/._a.csv": "x" };
  expect((await readTable(buildZip(files, level))).cells[1]).toEqual(["1", "2"]);
  const two = buildZip({ ...files, "b.json": '[{"lat":3}]' }, level);
  await expect(readTable(two)).rejects.toThrow("The zip file holds 2 tables");
  expect((await readTable(two, { sheet: "b.json" })).records).toEqual([{ lat: 3 }]);
});

/** Changes the unpacked size that the directory states for its one file. */
function stating(size) {
  const zip = Buffer.from(buildZip({ "a.csv": "1,2\n".repeat(100) }));
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

test.each([
  ["in GCS_Tokyo, on the datum D_Tokyo", oneShop([139, 35], { "shops.prj": geographic("Tokyo") })],
  ["D_North_American_1927", oneShop([500000, 1000], { "shops.prj": projected("North_American_1927") })],
  ["in Zone_18, which", oneShop([500000, 1000], { "shops.prj": projected("WGS_1984", "Unheard_Of") })],
  [
    "do not match",
    buildZip(
      shapefileParts(
        [
          [1, 2],
          [3, 4],
        ],
        FIELDS,
        [["a", "", ""]],
      ),
    ),
  ],
  ["The shapefile is damaged", oneShop([1, 2], { "shops.dbf": "x" })],
  ["not its .dbf file", buildZip({ "shops.shp": "x" })],
  ["one part of a shapefile", shapefileParts([[1, 2]], FIELDS, [])["shops.shp"]],
  ['import "grid.xlsx" itself', buildZip({ "grid.xlsx": "x" })],
  ["nor a zip file that holds", buildZip({ "photo.jpg": "x" })],
  ["more than 200 times its size", stating(64 * 2 ** 20 + 1)],
  ["damaged or cut short", stating(10)],
])("a bad file is refused: %s", async (message, content) => {
  await expect(readTable(content)).rejects.toThrow(message);
});
