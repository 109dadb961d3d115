import { expect, test, vi } from "vitest";
import { readTable } from "@/test-support/read-table";
import { buildZip, workbookParts } from "@/test-support/table-files";
import { SharedStrings } from "./shared-strings";

const SHEET = "xl/worksheets/sheet1.xml";
const text = (at, value) => `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
const number = (at, value, style = 0) => `<c r="${at}" s="${style}"><v>${value}</v></c>`;
const row = (line, cells, more = "") => `<row r="${line}" ${more}>${cells.join("")}</row>`;
const edited = (parts, name, from, to) => ({ ...parts, [name]: Buffer.from(parts[name]).toString().replace(from, to) });

function sheetParts(rows, { merges = [], pattern = "General", strings = "" } = {}) {
  const code = pattern.replaceAll('"', "&quot;").replaceAll("<", "&lt;");
  return {
    ...workbookParts([]),
    [SHEET]: `<worksheet><sheetData>${rows.join("")}</sheetData><mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join("")}</mergeCells></worksheet>`,
    "xl/sharedStrings.xml": `<sst>${strings}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="${code}"/></numFmts><cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs><dxfs><dxf><numFmt numFmtId="164" formatCode="0%"/></dxf></dxfs></styleSheet>`,
  };
}
const readSheet = (...parts) => readTable(buildZip(sheetParts(...parts)));

test.each([
  ["000000", 101, "000101"],
  ['"A-"000', 7, "A-007"],
  ['"No. "0', 7, "No. 7"],
  ["00000\\-000", 1310100, "01310-100"],
  ['"TOP"0000', 12, "TOP0012"],
  ["0.00", 40.719053, 40.719053],
  ["00", 40.719053, 40.719053],
  ["#,##0", 1250000, 1250000],
  ["# ##0", 1250, 1250],
  ['0,"K"', 250400, 250400],
  ['0" people"', 900, 900],
  ['"£"#,##0" per week"', 1500, "1500 per week", "GBP"],
  ['0.0"万"', 1.5, "1.5万"],
  ['0" m"', 12, 12],
  ["0%", 0.07, "7%"],
  ['0"%"', 7, "7%"],
  ["d-mmm", 46447, "2027-03-01"],
  ["dd/mm/yyyy hh:mm", 46447.75, "2027-03-01T18:00:00"],
  ["hh:mm", 0.25, "06:00"],
  ["[h]:mm", 1.5, "36:00"],
  ["0.0.0;;;;;[", 5, 5],
  ['"R$"\\ #,##0.00', 2400.555, 2400.555, "BRL"],
  ['"$"0', 900, 900, "$"],
  ["[$$-1009]#,##0.00", 900, 900, "CAD"],
  ["[$$-es-MX]#,##0", 900, 900, "MXN"],
  ["[$$-407]#,##0", 900, 900, "$"],
  ["[$¥-804]#,##0", 900, 900, "CNY"],
  ["[$￥-411]#,##0", 900, 900, "JPY"],
  ["#,##0\\ [$kr.-406]", 900, 900, "DKK"],
  ["#,##0\\ [$€-1009]", 900, 900, "EUR"],
  ["[$CHF]\\ 0", 900, 900, "CHF"],
  ['_-* #,##0\\ "zł"_-;\\-* #,##0\\ "zł"_-', 900, 900, "PLN"],
  ["[$-409]#,##0", 900, 900],
])("under the format %s, %d reads as %j", async (pattern, value, cell, currency = undefined) => {
  const { rows } = await readSheet([row(1, [number("A1", value, 1)])], { pattern });
  expect([rows[0].cells, rows[0].currencies?.[0]]).toEqual([[cell], currency]);
});

test("dates count from 1904 where the workbook says so", async () => {
  const parts = sheetParts([row(1, [number("A1", 44985, 2)])]);
  const from1904 = edited(parts, "xl/workbook.xml", "<sheets>", '<workbookPr date1904="1"/><sheets>');
  expect((await readTable(buildZip(parts))).cells).toEqual([["2023-02-28"]]);
  expect((await readTable(buildZip(from1904))).cells).toEqual([["2027-03-01"]]);
});

test("formulas, errors, truth values and rich text read as they are shown", async () => {
  const cells = [
    '<c r="A1"><f>2*3</f><v>6</v></c><c r="B1" t="str"><f>X</f><v>a &amp; &#128512;</v></c>',
    '<c r="C1" t="e"><f>NA()</f><v>#N/A</v></c><c r="D1" t="b"><v>1</v></c><c r="E1"><f>1</f><v/></c>',
    '<c r="F1" t="s"><v>1</v></c><c t="inlineStr"><is><r><t>two_x000D_\n</t></r><r><t>lines</t></r></is></c>',
  ];
  const strings = "<si/><si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si>";
  expect((await readSheet([row(1, cells)], { strings })).cells).toEqual([
    [6, "a & 😀", "#N/A", "TRUE", "", "東京", "two\nlines"],
  ]);
});

test("every cell of a merge takes its value and currency, but a merge makes no rows or columns", async () => {
  const { rows } = await readSheet(
    [
      row(1, [text("A1", "Title")]),
      row(2, [text("A2", "north"), number("B2", 900, 1), text("C2", "x")], 'hidden="1"'),
      row(3, ['<c r="A3" s="1"/>']),
      row(4, [text("A4", "south")]),
      row(5, [text("A5", "east")]),
    ],
    { merges: ["C2:C1048576", "B2:B4", "A1:XFD1", "A2:A3"], pattern: "[$£-809]0" },
  );
  expect(rows.map(({ line, cells, isHidden, currencies }) => [line, cells, isHidden, currencies?.[1]])).toEqual([
    [1, ["Title", "Title", "Title"], undefined, undefined],
    [2, ["north", 900, "x"], true, "GBP"],
    [4, ["south", 900, "x"], undefined, "GBP"],
    [5, ["east", "", "x"], undefined, undefined],
  ]);
});

test("a stray far cell adds one row and one column", async () => {
  const { rows } = await readSheet([
    row(1, [text("A1", "id"), text("C1", "lat")]),
    row(1048576, [text("XFD1048576", "x")]),
  ]);
  expect(rows).toEqual([
    { line: 1, cells: ["id", "", "lat", ""] },
    { line: 1048576, cells: ["", "", "", "x"] },
  ]);
});

test("elements may have a prefix, and a long sheet loses nothing between chunks", async () => {
  const lines = Array.from({ length: 20_000 }, (_, index) => index + 1);
  const odd = lines.filter((line) => line % 2);
  const parts = sheetParts(
    lines.map((line) => row(line, [number(`A${line}`, line), line % 2 ? text(`B${line}`, `é${line}`) : ""])),
    { merges: odd.map((line) => `B${line}:B${line + 1}`) },
  );
  const { cells } = await readTable(buildZip(edited(parts, SHEET, /<\/?/g, "$&x:")));
  expect(cells).toEqual(lines.map((line) => [line, `é${line % 2 ? line : line - 1}`]));
});

test("a hidden sheet is read only when it is asked for", async () => {
  const grid = (id) => [
    ["id", "lat", "lon"],
    [id, 40.71, -74.01],
  ];
  const hidingFirst = (...sheets) =>
    buildZip(edited(workbookParts(...sheets), "xl/workbook.xml", "<sheet ", '<sheet state="hidden" '));
  expect((await readTable(hidingFirst(grid("old"), grid("new")))).cells).toEqual(grid("new"));
  const onlyHidden = hidingFirst(grid("old"), [["Cover"]]);
  await expect(readTable(onlyHidden)).rejects.toThrow("Only a hidden sheet");
  expect((await readTable(onlyHidden, { sheet: "Sheet 1" })).cells).toEqual(grid("old"));
});

test("a sheet that is cut short is refused", async () => {
  const parts = edited(sheetParts([row(1, [number("A1", 1)])]), SHEET, /<\/sheetData>.*/, "");
  await expect(readTable(buildZip(parts))).rejects.toThrow("The workbook is damaged or cut short");
});

test("megabytes of shared text are found in any order, and their file closes with the workbook's", async () => {
  const texts = Array.from({ length: 3000 }, (_, index) => `${index}東`.repeat(index % 500) + index);
  const order = texts.map((_, index) => (index * 1777) % texts.length);
  const rows = order.map((shared, index) => row(index + 1, [`<c r="A${index + 1}" t="s"><v>${shared}</v></c>`]));
  const close = vi.spyOn(SharedStrings.prototype, "close");
  const { cells } = await readSheet(rows, { strings: texts.map((each) => `<si><t>${each}</t></si>`).join("") });
  expect(cells.flat()).toEqual(order.map((shared) => texts[shared]));
  expect(close).toHaveBeenCalledOnce();
});
