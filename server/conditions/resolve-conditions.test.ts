import { beforeAll, expect, test } from "vitest";
import { parseFilter } from "@/lib/filter";
import { filterColumns } from "@/lib/filter-columns";
import { importContent } from "@/test-support/fixtures";
import { selectFresh } from "../clickhouse/select";
import { allOf, sql } from "../clickhouse/sql";
import { findDataset, listDatasets, readCatalogue } from "../datasets/catalogue";
import { changePoint } from "../datasets/edit-point";
import { selectRows } from "../datasets/select-rows";
import { conditionSql } from "./condition-sql";
import { countValues } from "./count-values";
import { resolveConditions } from "./resolve-conditions";

// Synthetic grids. "Borough" is the market in one, a kept column in another, and absent from the third.
const WEEKLY = `Panel ID,Borough,Latitude,Long,Impacts (000s),Net Weekly Rate,Lit,Notes
a,Brooklyn,40.125,-73.9,12.5,500,Yes,
b,Queens,40.75,-73.8,30,"$1,200",No,
c,BROOKLYN,40.9,-73.7,7,TBD,Yes,
d,,40.95,-73.6,,500.01,,`;
const MONTHLY = `id;Market;borough;lat;lon;Monthly Rate;Net Weekly Rate;dataset;Currency
e;New York;Brooklyn;41,1;-73,5;1.234,57;310,5;Spring;USD
f;Évry;Bronx;41,2;-73,4;3000;1.500,25;Autumn;USD`;
const PLAIN = `id,Position,Cost,Format,Media
g,"41.3, -73.3",2000,Tall,Poster
h,"41.4, -73.2",n/a,Wide,Screen`;

let datasets;
const readDatasets = async () => {
  const catalogue = await readCatalogue();
  return ["By Week", "By Month", "As Is"].map((name) => findDataset(catalogue, "billboards", name));
};

beforeAll(async () => {
  await importContent("billboards", "By Week", WEEKLY, { map: { market: "Borough" } });
  await importContent("billboards", "By Month", MONTHLY, { map: { cost: "Monthly Rate" } });
  await importContent("billboards", "As Is", PLAIN, { map: { format: "Media" } });
  datasets = await readDatasets();
});

async function findIds(texts, among = datasets) {
  const conditions = await resolveConditions({ kind: "billboards", datasets: among }, texts.map(parseFilter));
  const where = allOf(selectRows(among), ...conditions.map(conditionSql));
  return (await selectFresh(sql`SELECT id FROM billboards WHERE ${where} ORDER BY id`)).map(({ id }) => id).join("");
}

test.each([
  ["Borough=brooklyn", "ace"],
  ["BOROUGH!=Brooklyn", "bdfgh"],
  ["Borough=", "dgh"],
  ["market=Brooklyn", "ac"],
  ["Market=Brooklyn & market=éVRY", "acf"],
  ["panel id=B", "b"],
  ["Latitude<=40.125", "a"],
  ["Long>=-73,7 & lat<=40.9", "c"],
  ["Impacts (000s)>=12,5", "ab"],
  ["reach>=12.5k", "ab"],
  ["Net Weekly Rate<=500", "aeg"],
  ["net weekly rate>=$1,200", "bf"],
  ["Net Weekly Rate=1200 & Net Weekly Rate=tbd", "bc"],
  ["Monthly Rate<=1234.57 & Monthly Rate>=1234.57", "e"],
  ["cost<=2000", "aeg"],
  ["Cost=2,000", "ag"],
  ["Cost=N/A", "h"],
  ["cost=", "ch"],
  ["format=poster", "g"],
  ["Format=wide", "h"],
  ["Notes=", "abcdefgh"],
  ["dataset=by week & dataset=AS IS", "abcdgh"],
  ["dataset!=By Week & Lit!=No", "efgh"],
  ["dataset=Spring", "e"],
  ["Dataset=By Month", "ef"],
])("%s keeps %s", async (texts, ids) => expect(await findIds(texts.split(" & "))).toBe(ids));

test.each([
  ["Borogh=Queens", /no column "Borogh"\. They have reach, .*Borough/],
  ["Net Weekly Rate<=cheap", 'The filter on "Net Weekly Rate" needs a number'],
  ["Dataset>=3", "with = or !="],
  ["Position=41.3", "Use lat or lon"],
  ["Currency=USD", 'became the currency of the whole of "By Month"'],
])("%s is refused", (text, message) => expect(findIds([text])).rejects.toThrow(message));

test("an import that recorded no headers is filtered as it was before", async () => {
  const older = datasets.map(({ fieldHeaders, factors, blankColumns, ...dataset }) => dataset);
  expect(await findIds(["Cost<=2000"], older)).toBe("aeg");
  expect(await findIds(["Borough=Brooklyn"], older)).toBe("e");
  await expect(findIds(["Panel ID=a"], older)).rejects.toThrow("no column");
});

test("the listing offers the headers of text fields, and those that mean another amount", async () => {
  const listed = (await listDatasets()).filter(({ name }) => name === "By Week" || name === "As Is");
  expect(filterColumns("billboards", listed).slice(filterColumns("billboards", []).length)).toEqual([
    "Media",
    "Format",
    "Impacts (000s)",
    "Net Weekly Rate",
    "Borough",
    "Panel ID",
    "Lit",
  ]);
});

test("values are counted as each file wrote them, and amounts in the header's period", async () => {
  const rows = async (columns) => sql`SELECT ${columns} FROM billboards WHERE ${selectRows(datasets)}`;
  const count = async (column) => {
    const counts = await countValues({ kind: "billboards", datasets }, { column, text: "" }, rows);
    return Object.fromEntries(counts.map(({ value, count }) => [value, count]));
  };
  expect(await count("Borough")).toEqual({ Brooklyn: 3, "": 3, Bronx: 1, Queens: 1 });
  expect(await count("Dataset")).toEqual({ "By Week": 4, "By Month": 2, "As Is": 2 });
  const monthly = (fourWeeks) => (fourWeeks * (365.25 / 12 / 28)).toFixed(4);
  const others = { [monthly(2000)]: 2, [monthly(2000.04)]: 1, [monthly(4800)]: 1 };
  expect(await count("Monthly Rate")).toEqual({ "": 2, 1234.57: 1, 3000: 1, ...others });
  expect(await findIds([`Monthly Rate=${monthly(2000)}`])).toBe("ag");
});

test("a header follows an edit of its field", async () => {
  await changePoint({ kind: "billboards", name: "By Week", id: "c", point: { cost: 400, market: "Queens" } });
  const edited = await readDatasets();
  expect(await findIds(["Net Weekly Rate<=100", "Borough=Queens"], edited)).toBe("c");
  expect(await findIds(["Net Weekly Rate=TBD"], edited)).toBe("");
});
