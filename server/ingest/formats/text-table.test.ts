import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readTable } from "@/test-support/read-table";

const STREETS = ["Main Street", "Broadway", "5th Ave", "Canal St"];
const listShops = (count, name) =>
  Array.from(
    { length: count },
    (_, at) => `${at},${name},${at % 90} ${STREETS[at % 4]},40.${7000 + at},-74.${100 + at}\n`,
  ).join("");

test.each([
  ["McDonald’s", "windows-1252"],
  ["14’x48’", "windows-1252"],
  ["£500", "windows-1252"],
  ["McDonald’s", "utf-8"],
  ["Café", "utf-16"],
  ["Cafe", "utf-16le"],
  ["東京都渋谷区の看板", "shift_jis"],
  ["北京市朝阳区广告牌", "gb18030"],
  ["Москва улица Ленина", "windows-1251"],
])("%s is read from %s, whether it comes first or late", async (name, encoding) => {
  for (const [before, count] of [
    [0, 5],
    [0, 500],
    [15_000, name.length > 10 || /[東北]/.test(name) ? 15_000 : 1],
  ]) {
    const content = `id,name,address,lat,lon\n${listShops(before, "Shop")}${listShops(count, name)}`;
    const table = await readTable(iconv.encode(content, encoding));
    expect([table.cells[0][0], table.cells.at(-1)[1]]).toEqual(["id", name]);
    expect(iconv.decode(iconv.encode(name, encoding), table.encoding)).toBe(name);
  }
});

test("a chosen encoding is used, and an unknown one refused", async () => {
  const content = iconv.encode("name,city\nŻabka,Łódź\n", "cp1250");
  expect(await readTable(content, { encoding: "cp1250" })).toMatchObject({
    encoding: "cp1250",
    cells: [
      ["name", "city"],
      ["Żabka", "Łódź"],
    ],
  });
  await expect(readTable(content, { encoding: "runes" })).rejects.toThrow('The encoding "runes" is not one');
});

test.each([
  ['"The Wall" on Canal'],
  ['"The Wall" on "Canal"'],
  ['"A"-frame'],
  ['48" screen'],
  ['"The ""Big"" one"', 'The "Big" one'],
  ['"The "Big" one"', 'The "Big" one'],
  ['"two\n""short"" lines"', 'two\n"short" lines'],
])("the cell %j swallows nothing", async (written, cell = written) => {
  for (const separator of ["\t", ",", ";", "|"]) {
    const rows = (name) => [
      ["name", "size", "note"],
      [name, `14'x48"`, name],
      ['"Q" Mall', "b", "c"],
      ["z", "y", name],
    ];
    const content = rows(written)
      .map((cells) => cells.join(separator))
      .join("\r\n");
    expect((await readTable(content)).cells).toEqual(rows(cell));
  }
});

test("a quoted sentence keeps its comma, though its inner marks are not doubled", async () => {
  expect((await readTable('name,id\n"The "Big" one, north",1\n"48" board, south",2\n')).cells.slice(1)).toEqual([
    ['The "Big" one, north', "1"],
    ['48" board, south', "2"],
  ]);
});

test("cells that start with a quoted word are read wherever a chunk ends", async () => {
  const { cells } = await readTable('"The Wall" on Canal\t"a\n""b"" c"\t7\n'.repeat(30_000));
  expect([cells.length, new Set(cells.map((row) => row.join("|")))]).toEqual([
    30_000,
    new Set(['"The Wall" on Canal|a\n"b" c|7']),
  ]);
});

test("Excel's sep= line names the separator, and is no row", async () => {
  expect((await readTable("\ufeffsep=,\r\na;b,c\r\n1;2,3\r\n")).rows).toEqual([
    { line: 2, cells: ["a;b", "c"] },
    { line: 3, cells: ["1;2", "3"] },
  ]);
});

test.each(["Étoile", "€ €", "McDonald’s"])(
  "UTF-8 whose only accent is in %s stays UTF-8 among English prose",
  async (name) => {
    const table = await readTable(
      `id,name,address,lat,lon\n${listShops(50, "North side of the highway at the corner")}${listShops(1, name)}`,
    );
    expect(table.cells.at(-1)[1]).toBe(name);
  },
);
