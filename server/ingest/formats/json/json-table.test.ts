import { expect, test } from "vitest";
import { readTable } from "@/test-support/read-table";

const readJson = (value, options) => readTable(JSON.stringify(value, null, 1), options);
const hours = [{ day: 1 }, { day: 2 }];
const STORES = [
  { id: "A", at: { lat: 40.7, lng: -74 }, tags: ["cafe", null, "bakery"], features: hours },
  { id: "B", at: { lat: 40.8, lng: -74 } },
];

test.each(
  Object.entries({
    "a bare list": JSON.stringify(STORES),
    "a wrapped list": JSON.stringify({ centre: { lat: 1, lng: 2 }, days: [...hours, ...hours], stores: STORES }),
    "a list deep inside": JSON.stringify({ "v1.2": { results: STORES }, other: { results: hours } }),
    "a list in each group": JSON.stringify(STORES.map((store) => ({ state: "NY", stores: [store] }))),
    "a record a line": STORES.map((store) => JSON.stringify(store)).join("\r\n"),
  }),
)("%s gives the same rows", async (_, content) => {
  expect((await readTable(content)).records).toEqual([
    { id: "A", "at.lat": 40.7, "at.lng": -74, tags: "cafe; bakery", features: JSON.stringify(hours) },
    { id: "B", "at.lat": 40.8, "at.lng": -74, tags: "", features: "" },
  ]);
});

test.each([
  { a: STORES[0], b: STORES[1] },
  { version: { major: 1 }, stores: { a: STORES[0], b: STORES[1] } },
])("records under keys of their own are rows, with their key", async (value) => {
  expect((await readJson(value)).records).toMatchObject([
    { key: "a", id: "A", "at.lat": 40.7 },
    { key: "b", id: "B", "at.lat": 40.8 },
  ]);
});

test("two lists with positions raise a question", async () => {
  const both = { stores: STORES, cities: [{ latitude: 1, longitude: 2 }] };
  await expect(readJson(both)).rejects.toThrow("The JSON file has 2 lists");
  expect((await readJson(both, { sheet: "cities" })).cells).toEqual([[1, 2]]);
});

test("a bare pair keeps its brackets, and Overture's categories are joined", async () => {
  const categories = { primary: "cafe", alternate: ["bakery", "bar"] };
  const taxonomy = { primary: "cafe", hierarchy: ["food", "cafe"], alternates: null };
  expect((await readJson([{ coordinates: [2.35, 48.85], categories, taxonomy }])).records).toMatchObject([
    {
      coordinates: "[2.35, 48.85]",
      categories: "cafe; bakery; bar",
      "categories.primary": "cafe",
      taxonomy: "food > cafe",
    },
  ]);
});

test("Overpass's elements stand at their node, centre or outline, and bare corners are no rows", async () => {
  const tags = { shop: "books" };
  const geometry = [
    [1, 1],
    [3, 1],
    [3, 3],
    [1, 3],
    [1, 1],
  ].map(([lon, lat]) => ({ lat, lon }));
  const elements = [
    { type: "node", id: 1, lat: 5, lon: 6, tags },
    { type: "way", id: 1, center: { lat: 7, lon: 8 }, nodes: [9], tags },
    { type: "way", id: 2, geometry, tags },
    { type: "relation", id: 3, bounds: { minlat: 1, minlon: 2, maxlat: 3, maxlon: 4 }, tags },
    { type: "node", id: 9, lat: 7, lon: 8 },
  ];
  expect((await readJson({ version: 0.6, elements })).cells).toEqual([
    ["books", "node/1", "POINT (6 5)"],
    ["books", "way/1", "POINT (8 7)"],
    ["books", "way/2", "POINT (2 2)"],
    ["books", "relation/3", "POINT (3 2)"],
  ]);
});

const box = (west, south, east, north) => [
  [west, south],
  [east, south],
  [east, north],
  [west, north],
  [west, south],
];
const feature = (type, coordinates, more) => ({ type: "Feature", geometry: { type, coordinates, ...more } });

test.each([
  ["Polygon", [box(10, 20, 12, 24)], "POINT (11 22)"],
  ["Polygon", [box(0, 0, 4, 4), box(2, 0, 4, 4)], "POINT (1 2)"],
  ["Polygon", [box(179, -17, -178, -16)], "POINT (-179.5 -16.5)"],
  ["MultiPolygon", [[box(177, 0, 180, 2)], [box(-180, 0, -179, 2).toReversed()]], "POINT (179 1)"],
  ["Polygon", [], "Polygon"],
  ["MultiPolygon", [1, 2], "unreadable MultiPolygon"],
  ["LineString", box(0, 0, 1, 1).slice(1), "LineString"],
  [
    "MultiPoint",
    [
      [1, 2],
      [3, 4],
    ],
    "MultiPoint",
  ],
])("the %s %j reads as %s", async (type, coordinates, cell) => {
  expect((await readJson(feature(type, coordinates))).cells).toEqual([[cell]]);
});

const crs = (name) => ({ crs: { type: "name", properties: { name } } });
const collect = (position, name) => ({ features: [feature("Point", position)], ...crs(name) });

test.each([
  ["urn:ogc:def:crs:OGC:1.3:CRS84", [2.5, 48], "POINT (2.5 48)"],
  ["urn:ogc:def:crs:EPSG::6668", [139.5, 35], "POINT (139.5 35)"],
  ["EPSG:3857", [1113194.907933, 1118889.974858], "POINT (10 10)"],
  ["http://www.opengis.net/def/crs/EPSG/0/25830", [500000, 0], "POINT (-3 0)"],
])("%s is read, though it is stated last", async (name, position, cell) => {
  expect((await readJson(collect(position, name))).cells).toEqual([[cell]]);
});

test.each([
  ["Tokyo (EPSG:4301)", collect([139.5, 35], "urn:ogc:def:crs:EPSG::4301")],
  ["EPSG:31467", collect([3500000, 5400000], "EPSG:31467")],
  ["GCJ-02", collect([116.4, 39.9], "GCJ-02")],
  ["NAD27", feature("Point", [-74, 40], crs("EPSG:4267"))],
  ["ED50", { spatialReference: { wkid: 4230 }, features: [{ attributes: {}, geometry: { x: 2, y: 41 } }] }],
])("%s is refused by name", async (name, content) => {
  await expect(readJson(content)).rejects.toThrow(`coordinates are in ${name}`);
});
