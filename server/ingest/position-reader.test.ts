import { expect, test } from "vitest";
import { readGrid } from "@/test-support/read-grid";
import { remedyFor } from "./remedies";
import { parseCoordinate, parsePair } from "./values/coordinate";

const round = (degrees) => Number(degrees.toFixed(6));
async function read(lines, options) {
  const { points, rejections } = await readGrid(lines, { kind: "places", ...options });
  return { at: points.map(({ lat, lon }) => [round(lat), round(lon)]), rejections };
}

test.each([
  ...["40º30´36´´N", "40° 30’ 36’’ N", "40°30'36''", "N40°30′36″", "40˚30‘36”", "40:30:36", "40-30-36N", "40d30m36sN"],
  ...["北緯40度30分36秒", "40°30,6' с.ш.", "40 30,6 Norte", "40°30'36,0\" L", "40,51 в.д.", "40.5100,17", "40.51,17z"],
  ...["40.51,", "@40.51", "40.51°", "40°.51", "\u200e40.51", "東経 40.51"],
])("%s is 40.51", (text) => expect(round(parseCoordinate(text))).toBe(40.51));

test.each([
  "40°30'36\"O",
  "40.51 Oeste",
  "Sul 40,51",
  "40.51 з.д.",
  "西经40.51",
  "−40°30.6'",
  "-40.5100,17",
  "(40.51)",
])("%s is -40.51", (text) => expect(round(parseCoordinate(text))).toBe(-40.51));

test.each(["12-05-20", "40.5, -74.2", "N 40 S", "40 Elm", "14' x 48'", "40.5°30'"])("%s is no coordinate", (text) =>
  expect(parseCoordinate(text)).toBeNaN(),
);

const SQUARE = [-74.35, 40.4, -74.15, 40.4, -74.15, 40.6, -74.35, 40.6];
test.each([
  "https://www.google.com/maps?q=40.5,-74.25",
  "maps.google.co.uk/?ll=1,2&q=loc:40.5%2C+-74.25",
  "https://www.google.com/maps/search/?api=1&query=40.5%2C-74.25",
  "https://www.google.com/maps/place/Shop/@41.1,-73.2,17z/data=!3m1!8m2!3d40.5!4d-74.25!16s",
  "https://www.google.com/maps/place/40%C2%B030'00.0%22N+74%C2%B015'00.0%22W/@41,-73,17z",
  "https://www.google.com/maps/@40.5,-74.25,3a,75y,90t/data=!3m6!1e1",
  "https://www.google.com/maps/dir/1.5,2.5/40.5,-74.25/@20,-30,3z",
  "http://maps.google.com/maps?layer=c&cbll=40.5,-74.25",
  '=HYPERLINK("https://maps.apple.com/?q=Shop&ll=40.5,-74.25","Map")',
  "https://www.bing.com/maps?cp=40.5~-74.25&lvl=16",
  "https://www.openstreetmap.org/?mlat=40.5&mlon=-74.25#map=12/41/-73",
  "https://www.openstreetmap.org/#map=12/40.5/-74.25",
  "https://waze.com/ul?ll=40.5,-74.25&navigate=yes",
  "https://yandex.ru/maps/?ll=-73%2C41&whatshere%5Bpoint%5D=-74.25%2C40.5",
  "https://2gis.ru/moscow/geo/-74.25%2C40.5?m=-73%2C41%2F16",
  "{'lng': -74.25, 'lat': 40.5}",
  "geo:40.5,-74.25;u=10",
  "geo:0,0?q=40.5,-74.25(Shop)",
  ...[
    "@40.5,-74.25,17z",
    "40.5, -74.25,",
    "40,5,-74,25",
    "Lng: -74.25, Lat: 40.5",
    "W 74 15 N 40 30",
    "40° 30' -74° 15'",
  ],
  ...["40° 30' 0\" N 74° 15' 0\" W", "40°30'N74°15'W", "北緯40度30分 西経74度15分", "40,5 с. ш. 74,25 з. д."],
  "POLYGON ((-74.35 40.4, -74.15 40.4, -74.15 40.6, -74.35 40.6, -74.35 40.4))",
  "MULTIPOLYGON (((-75 40, -74.5 40, -74.5 41, -75 41)), ((-74 40, -73.5 40, -73.5 41, -74 41)))",
  `01030000000100000004000000${Buffer.from(new Float64Array(SQUARE).buffer).toString("hex")}`,
])("%s is one position", async (text) => {
  expect((await read([text.includes("/") ? "id|Where" : "id|Coordinates", `a|${text}`])).at).toEqual([[40.5, -74.25]]);
});

test.each(["40° 30'", "40 30 36 N", "POLYGON ((1 2, 3 4, 5 6)", "https://shop.example/?q=40.5,-74.25"])(
  "%s is no pair",
  (text) => expect(parsePair(text)).toBeUndefined(),
);

test.each([
  ["https://maps.app.goo.gl/abc", "short link holds no position"],
  ["https://www.google.com/maps/place/Shop", "holds no position"],
  ["https://api.map.baidu.com/marker?location=39.9,116.4", "Baidu"],
  ["https://uri.amap.com/marker?position=116.4,39.9", "Amap"],
])("%s is rejected by name", async (link, reason) => {
  expect((await read(["id|Map", `a1|${link}`])).rejections[2]).toContain(reason);
});

test("a link serves only where the coordinates are missing", async () => {
  const link = "https://maps.google.com/?q=40.6,-74.3";
  expect((await read(["Map|lat|lon", `${link}|40.5|-74.2`, `${link}||`])).at).toEqual([
    [40.5, -74.2],
    [40.6, -74.3],
  ]);
});

test.each([
  ["Latitude (N)|Longitude (W)", "33.5|70.5", [33.5, -70.5]],
  ["Latitud Sur|Longitud Oeste", "33.5|-70.5", [-33.5, -70.5]],
  ["南纬|西经", "33.5|70.5", [-33.5, -70.5]],
  ["Latitud (º)|Longitud (º)", "33.5|70.5", [33.5, 70.5]],
  ["S_LAT|S_LON", "33.5|70.5", [33.5, 70.5]],
  ["Lat (N/S)|Lon (W is negative)", "33.5|70.5", [33.5, 70.5]],
  ["Lat|N/S|Lon|E/W", "33.5|S|70.5|W", [-33.5, -70.5]],
  ["lat|lon", "70.5 W|33.5 S", [-33.5, -70.5]],
  ["latitud|longitud", "19.5 N|99.5 O", [19.5, -99.5]],
  ["Breite|Länge", "13.5 N|100.5 O", [13.5, 100.5]],
  ["lat|lon", "52.5 N|13.5 O", [52.5, 13.5]],
  ["lat_nad27|lon_nad27|lat|lon", "33.501|70.501|33.5|70.5", [33.5, 70.5]],
  ["lat|lon|Datum", "33.5|70.5|NAD83", [33.5, 70.5]],
])("under %s, %s is %j", async (header, row, at) => expect((await read([header, row])).at).toEqual([at]));

test("O follows its neighbours, and is asked about where there are none", async () => {
  const lines = ["lat|lon", "19.5 N|99.5 O"];
  expect((await read([...lines, "19.6 N|99.4 W"])).at[0]).toEqual([19.5, -99.5]);
  const { ambiguity } = await read(lines).catch((error) => error);
  expect((await read(lines, ambiguity.choices[1].options)).at).toEqual([[19.5, 99.5]]);
});

test.each([
  ["Lat_NAD27|Lon_NAD27", "33.5|70.5", "NAD27"],
  ["緯度(日本測地系)|経度(日本測地系)", "33.5|130.5", "Tokyo"],
  ["gcj02_lat|gcj02_lng", "33.5|110.5", "GCJ-02"],
  ["lat|lon|坐标系", "33.5|110.5|bd09ll", "BD-09"],
  ["lat|lon|Datum", "40.5|-3.5|ED-50", "ED50"],
  ["id|geom", "a|SRID=4277;POINT(-1.5 52.5)", "OSGB36"],
])("%s with %s is refused as %s", (header, row, name) => expect(read([header, row])).rejects.toThrow(name));

const town = (lat, lon, rows = 11) => Array.from({ length: rows }, (_, row) => `${lat + row / 1e4}|${lon + row / 1e4}`);

test.each(["-23.55|46.63", "23.55|-46.63", "23.55|46.63", "-46.63|-23.55"])("%s is a stray", async (stray) => {
  const lines = ["lat|lon", stray, ...town(-23.5, -46.6)];
  const { at, rejections } = await read(lines);
  expect([at.length, rejections[2]]).toEqual([11, expect.stringContaining("it is -23.55, -46.63")]);
  expect((await read(lines, remedyFor(rejections[2]).options)).at[0]).toEqual([-23.55, -46.63]);
  expect((await read(lines, { strays: "keep" })).at[0].join("|")).toBe(stray);
});

test("a swapped row beyond ±90 has the same remedy", async () => {
  const lines = ["lat|lon", "-99.1|19.4", "95|10", ...town(19.4, -99.1)];
  const { rejections } = await read(lines);
  expect(rejections[3]).toBe("The latitude 95 is outside ±90");
  expect((await read(lines, remedyFor(rejections[2]).options)).at[0]).toEqual([19.4, -99.1]);
});

test.each([
  ["a true outlier", [...town(40.7, -74), "43.2|76.9"]],
  ["a row across Greenwich", [...town(51.5, -0.6), "51.5|0.6"]],
  ["two towns that mirror each other", [...town(30, -90), ...town(30, 90)]],
])("%s is kept", async (_, rows) => expect((await read(["lat|lon", ...rows])).rejections).toEqual({}));
