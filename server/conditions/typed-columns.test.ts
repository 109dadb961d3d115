import fc from "fast-check";
import Papa from "papaparse";
import { beforeAll, expect, test } from "vitest";
import { parseFilter } from "@/lib/filter";
import { findIds, readDatasets } from "@/test-support/filtered-ids";
import { importContent } from "@/test-support/fixtures";
import { resolveCircles } from "./resolve-circles";

// Synthetic. Each row has one day and one number, which the columns spell in several ways.
const rows = Array.from({ length: 40 }, (_, index) => ({
  id: `r${String(index).padStart(2, "0")}`,
  day: new Date(Date.UTC(2027, 0, 1 + ((index * 37) % 200))),
  number: ((index * 7919) % 23) * 250.25 - 500.5,
}));
const spellDay = (locale, options) => (day) => day.toLocaleDateString(locale, { ...options, timeZone: "UTC" });
const iso = (day) => day.toISOString().slice(0, 10);
const DAYS = {
  Opened: spellDay("en-US"),
  Geprüft: spellDay("de-DE", { dateStyle: "medium" }),
  Seen: (day) => spellDay("en-GB", { day: "numeric", month: "short", year: "2-digit" })(day).replaceAll(" ", "-"),
  Visto: spellDay("es-ES", { dateStyle: "long" }),
  Stamp: (day) => `${iso(day)}T23:30:00`,
};
const NUMBERS = {
  Alpha: (number) => number.toLocaleString("en-US", { style: "currency", currency: "USD" }),
  Beta: (number) => number.toLocaleString("de-DE", { minimumFractionDigits: 2 }),
  Gamma: (number) => number.toLocaleString("fr-FR", { style: "currency", currency: "EUR" }),
  Delta: (number) => `${number}%`,
};
const spellAll = (spellings, value) => Object.entries(spellings).map(([header, spell]) => [header, spell(value)]);
const HERE = { lat: 40.123, lon: -73.456 };
const grid = (columns) =>
  Papa.unparse(
    [0, 1].map((at) => ({
      id: "ab"[at],
      ...HERE,
      ...Object.fromEntries(Object.entries(columns).map(([header, cells]) => [header, cells[at]])),
    })),
  );
const VAGUE = { Opened: ["03/04/2027", "05/06/2027"], Alpha: ["1.250", "900"] };

beforeAll(async () => {
  const spelled = rows.map(({ id, day, number }, index) => ({
    id,
    ...HERE,
    ...Object.fromEntries([...spellAll(DAYS, day), ...spellAll(NUMBERS, number)]),
    Code: String(2130 + index * 400).padStart(5, "0"),
  }));
  const unknown = {
    ...spelled[0],
    id: "unknown",
    Code: "",
    ...Object.fromEntries(Object.keys({ ...DAYS, ...NUMBERS }).map((header) => [header, "TBD"])),
  };
  await importContent("places", "spelled", Papa.unparse([...spelled, unknown]));
  await importContent("places", "vague", grid(VAGUE));
  await importContent("places", "told", grid(VAGUE), { dateOrder: "day-first", decimal: "comma" });
  await importContent(
    "places",
    "odd",
    grid({ Share: ["0.12", "0.5"], Weight: ["1,250", "2,5"], Ring: ["1/4 mi", "1½ km"] }),
  );
});

const find = async (names, text) =>
  (await findIds(await readDatasets("places", ...names), [parseFilter(text)])).join("");

test("an import records what each kept column holds", async () => {
  expect((await readDatasets("places", "spelled"))[0].columnTypes).toEqual({
    Opened: { type: "date", order: "month-first" },
    Geprüft: { type: "date", order: "day-first" },
    Seen: { type: "date" },
    Visto: { type: "date" },
    Stamp: { type: "date" },
    Alpha: { type: "number", decimal: "point" },
    Beta: { type: "number", decimal: "comma" },
    Gamma: { type: "number", decimal: "comma" },
    Delta: { type: "number", decimal: "point" },
    Code: { type: "text" },
  });
});

const MEETS = { "=": (a, b) => a === b, "!=": (a, b) => a !== b, ">=": (a, b) => a >= b, "<=": (a, b) => a <= b };

test.each([
  ...Object.entries(DAYS).map(([column, spell]) => [column, spell, iso, "day"]),
  ...Object.entries(NUMBERS).map(([column, spell]) => [column, spell, String, "number"]),
])("filters on %s equal plain comparisons, in the file's form and the plain one", async (column, own, plain, key) => {
  const [dataset] = await readDatasets("places", "spelled");
  const { columnTypes: _types, blankFields: _blank, ...older } = dataset;
  const ends = fc.sample(fc.constantFrom(...rows), { seed: 15, numRuns: 4 });
  for (const [index, [operator, meets]] of Object.entries(MEETS).entries()) {
    const end = ends[index][key];
    const expected = rows.filter((row) => meets(+row[key], +end)).map(({ id }) => id);
    if (operator === "!=") expected.push("unknown");
    expect(await findIds([dataset], [{ column, operator, value: own(end) }]), own(end)).toEqual(expected);
    expect(await findIds([older], [{ column, operator, value: plain(end) }]), plain(end)).toEqual(expected);
  }
});

test.each([
  ["spelled", "Code=02130", "r00"],
  ["spelled", "Code=2130", ""],
  ["spelled", "Opened=1/1/2027", "r00"],
  ["spelled", "Opened=2/7/27", "r01"],
  ["told", "Opened<=04/04/2027", "a"],
  ["told", "Opened=2027-06-05", "b"],
  ["told", "Alpha>=1.000", "a"],
  ["vague", "Opened=03/04/2027", "a"],
  ["vague", "Opened<=2027-04-30", "a"],
  ["vague", "Alpha=1.250", "a"],
  ["odd", "Share<=12%", "a"],
  ["odd", "Weight<=1,250", "a"],
])("in %s, %s keeps %j", async (name, text, ids) => expect(await find([name], text)).toBe(ids));

test.each([
  [["vague"], "Opened<=2027-03-31", "such as 03/04/2027, could have the day or the month first"],
  [["vague"], "Alpha>=1000", "1.250 could be 1.25 or 1250"],
  [["spelled"], "Stamp<=3/1/2027", "could be 3 Jan 2027 or 1 Mar 2027"],
  [["spelled"], "Stamp=3/1/2027", "Write 2027-01-03 or 2027-03-01"],
  [["spelled", "told"], "Opened<=3/1/2027", "in both orders"],
  [["spelled"], "Opened>=2027", "needs a whole date"],
])("in %j, %s is refused", (names, text, cause) => expect(find(names, text)).rejects.toThrow(cause));

test("a column of radii may hold fractions", async () => {
  const [odd] = await readDatasets("places", "odd");
  const circles = await resolveCircles(odd, { brands: [], radiusM: 100, radiusColumn: "Ring" });
  expect(circles.widestM).toBe(1500);
  expect(circles.meanM).toBeCloseTo(Math.hypot(402.336, 1500) / Math.SQRT2);
});
