import { describe, expect, test } from "vitest";
import { importNotes } from "@/lib/import-report";
import { readColumns, readGrid } from "@/test-support/read-grid";

const AT = "40.7123|-74.0123";
const list = ({ points }, field) => points.map((point) => point[field]);

describe("periods and scales", () => {
  test.each([
    ["Rate", "$900/wk", 3600],
    ["Rate", "900 per 2 weeks + VAT", 1800],
    ["Rate", "£900pw", 3600],
    ["Precio", "$ 15,500.00 +\nIVA", 15_500],
    ["Prix", "1 200 € HT / semaine", 4800],
    ["Preis", "1.200,50 € zzgl. 19% MwSt.", 1200.5],
    ["Цена", "45 тыс. руб.", 45_000],
    ["料金", "週額3万円(税別)", 120_000],
    ["Rate (000s)", "1.2M", 1_200_000],
    ["Weekly rate in $000", "2", 8000],
    ["料金(万円/週)", "3", 120_000],
    ["Dec Rate", "900", 900],
    ["Rate per in-charge (£)", "40", 80],
    ["Rate per week", "40", 160],
    ["Rate per period", "400/wk", 1600],
    ["Rate|Rate period (days)", "40|14", 80],
    ...["Agreed Rate M1", "price_k2", "Rate M&S", "Price Zone K", "Rate 2027 M", "Rate W1", "Precio MN", "Rate M"].map(
      (header) => [header, "900", 900],
    ),
    ...["Rate (£k)", "Tarif k€", "price_k", "Rate in K", "Preis (T€)", "Цена, т.р."].map((header) => [
      header,
      "2",
      2000,
    ]),
    ["Rate (INR mn)", "2", 2e6],
    ["Rate (lakhs)", "2", 2e5],
    ["Rate", "$900 p/w", 3600],
    ["Preis", "1.200,- €", 1200],
    ["Prezzo", "€ 800 + IVA 22%", 800],
    ...["900-1200", "from 900", "900/spot", "4 weeks", "900 + 200"].map((cell) => ["Rate", cell, null]),
  ])("under %s, %j costs %s", async (header, cell, cost) => {
    expect(list(await readColumns([header, cell]), "cost")).toEqual([cost]);
  });

  test.each([
    ...["M 18-34", "M25-54", "M/F", "within 500 m", "within 2 miles", "1 mi"].map((words) => [words, 150]),
    ...["(M)", "MM", "in m", "(M) 2027", "(M) Geopath", "(M, adults)"].map((words) => [words, 150e6]),
    ["(miles)", 150e3],
    ["(bn)", 150e9],
    ["曝光(w)", 150e4],
    ["(千万)", 150e7],
  ])("150 under Weekly Impressions %s is %s", async (words, reach) => {
    expect(list(await readColumns([`Weekly Impressions ${words}`, "150"]), "reach")).toEqual([reach]);
  });

  test.each([
    ["Rate p.a.", "year"],
    ["Eight week rate", "8weeks"],
    ["Precio doce meses", "12months"],
    ["Six month rate", "6months"],
    ["Half-yearly rate", "6months"],
    ["Цена за полгода", "6months"],
    ["Canone bimestrale", "2months"],
  ])("%s is for %s", async (header, costPeriod) => {
    expect(await readColumns([header, "900"])).toMatchObject({ costPeriod });
  });

  test("a code in a chosen column's header is no scale", async () => {
    expect(list(await readColumns(["Agreed M1", "900"], { map: { cost: "Agreed M1" } }), "cost")).toEqual([900]);
  });

  test("a column gives each row's period, and both columns are kept", async () => {
    const read = await readColumns(["Rate|Per", "1000|week", "3500|4 Weeks", "700|Catorcena", "5|spot", "800|"]);
    expect(list(read, "cost")).toEqual([4000, 3500, 1400, null, 800]);
    expect(read.points[0].extra).toEqual({ Rate: "1000", Per: "week" });
    expect(read.reader.fieldHeaders).toEqual({ lat: "lat", lon: "lon" });
  });

  test("a period in one cell keeps the whole column", async () => {
    expect(list(await readColumns(["Rate", "800", "900/wk"]), "extra")).toEqual([{ Rate: "800" }, { Rate: "900/wk" }]);
  });

  test("a booking's length does not change a rate that names its period", async () => {
    expect(list(await readColumns(["4 Week Rate|Duration", "900|8 weeks"]), "cost")).toEqual([900]);
  });

  test.each([
    ["a merged band", ["|||Daily|Daily", "Unit #|Lat|Lon|Impressions|Rates"], 700, 280],
    ["a band before blanks", ["Unit #|Position||Daily|", "|Lat|Lon|Impressions|Rate"], 700, 280],
    ["units below", ["Unit #|Lat|Lon|Impressions|Rate", "|||(000s)|£ per week"], 100_000, 40],
    ["names above, periods below", ["Unit #|Position||Impressions|Rate", "|Lat|Lon|Daily|Weekly"], 700, 40],
    ["a note", ["All rates are per week. Impressions in thousands", "Unit #|Lat|Lon|Impressions|Rate"], 100_000, 40],
    ["a note that a header overrules", ["Prices per week", "Unit #|Lat|Lon|Impressions|Daily Rate"], 100, 280],
    ["a note on a booking", ["Rates for an 8 week flight", "Unit #|Lat|Lon|Impressions|Rate"], 100, 10],
    ["a title", ["Daily offers||||", "Unit #|Lat|Lon|Impressions|Rate"], 100, 10],
    ["a merged title", [Array(5).fill("Daily offers").join("|"), "Unit #|Lat|Lon|Impressions|Rate"], 100, 10],
    ["labels without colons", ["Client|Acme|Flight|8 weeks|", "Unit #|Lat|Lon|Impressions|Rate"], 100, 10],
    ["a labelled line", ["||Flight:|8 weeks|", "Unit #|Lat|Lon|Impressions|Rate"], 100, 10],
  ])("%s", async (_, header, reach, cost) => {
    const { points, rejections } = await readGrid([...header, `A|${AT}|100|10`]);
    expect([points, rejections]).toMatchObject([[{ id: "A", reach, cost }], {}]);
  });
});

test.each([
  ["Valor", "R$ 900", "BRL"],
  ["Valor (R$)", "900", "BRL"],
  ["Rate (CAD)", "$900", "CAD"],
  ["costUsd", "900", "USD"],
  ["Rate", "R 900 ex VAT", "ZAR"],
  ["Price", "Rp 900", "IDR"],
  ["Rate (RM)", "900", "MYR"],
  ["价格", "¥900", "CNY"],
  ["料金", "¥900", "JPY"],
  ["Precio|Moneda", "$900|MXN", "MXN"],
])("under %s, %s is in %s", async (header, row, currency) => {
  expect(await readColumns([header, row])).toMatchObject({ currency, points: [{ cost: 900 }] });
});

test("a set-up cost in another currency raises the question too", async () => {
  await expect(readColumns(["Rate|Install", "€900|£50"])).rejects.toThrow("EUR and GBP");
});

describe("rows that are not data", () => {
  const HEADER = "Unit #|Lat|Lon|Weekly Imps|4 Week Rate";

  test("each is rejected as what it is, and a reordered header is followed", async () => {
    const read = await readGrid([
      HEADER,
      `A|${AT}|5000|900`,
      "||Subtotal|5000|900",
      "Posters",
      "Unit #|4 Week Rate|Lat|Lon|Weekly Imps",
      `B|700|${AT}|3000`,
      "合計|1600|||8000",
      { cells: `C|700|${AT}|3000`.split("|"), isHidden: true },
    ]);
    expect(read.points).toMatchObject([{ cost: 900 }, { id: "B", cost: 700, reach: 3000 }]);
    expect(read.rejections).toEqual({
      3: "The row is a total",
      4: 'The row is a section title or a note: "Posters"',
      5: "The row is a repeated header",
      7: "The row is a total",
      8: "The row is hidden in the workbook",
    });
  });

  test("a second header with another column is refused", async () => {
    const lines = [HEADER, `A|${AT}|5000|900`, HEADER.replace("4 Week", "Daily"), `B|${AT}|5000|30`];
    await expect(readGrid(lines)).rejects.toThrow('Line 3 is a second header, and its column "Daily Rate"');
  });

  test.each([
    ["business_status", "CLOSED_PERMANENTLY", "CLOSED_TEMPORARILY"],
    ["Status", "Closed", "Closed Sundays"],
    ["Estado", "Cerrado definitivamente", "Cerrado temporalmente"],
    ["etat_administratif", "Fermé", "Actif"],
    ["営業状況", "閉店", "一時休業"],
    ["permanently_closed", "TRUE", "FALSE"],
    ["is_open", "0", "1"],
    ["date_closed", "2020-03-01", "2099-01-01"],
    ["disused:shop|shop", "bakery|", "bakery|florist"],
  ])("under %s, %s is closed and %s is not", async (header, closed, open) => {
    const { rejections } = await readColumns([header, closed, open], { kind: "places" });
    expect(rejections).toEqual({ 2: expect.stringContaining("has closed") });
  });

  test("a petrol station named Total stays", async () => {
    expect((await readColumns(["Brand", "Total"], { kind: "places" })).points).toHaveLength(1);
  });
});

describe("availability", () => {
  test.each([
    ["1/4/2027 - 4/24/2027", "2027-01-04/2027-04-24"],
    ["04.01.27-24.04.27; ab 01.06.27", "2027-01-04/2027-04-24, 2027-06-01/.."],
    ["Jan 4, 2027 to Apr 24, 2027, Jun 1 - Jun 30, 2027", "2027-01-04/2027-04-24, 2027-06-01/2027-06-30"],
    ["del 4 de enero al 24 de abril de 2027", "2027-01-04/2027-04-24"],
    ["2027年1月4日～4月24日", "2027-01-04/2027-04-24"],
    ["March - April 2027", "2027-03-01/2027-04-30"],
    ["now - 2027-04-24", "../2027-04-24"],
    ["until 24 Apr 2027", "../2027-04-24"],
    ["1 Mar 2027 onwards", "2027-03-01/.."],
    ["Booked until 28 Feb 2027", "2027-03-01/.."],
    ["../2027-01-31, 2027-03-01/..", "../2027-01-31, 2027-03-01/.."],
    ...["Immediate", "Available now", "sofort"].map((cell) => [cell, "../.."]),
    ...["SOLD", "booked", "Not available", "занято", "none"].map((cell) => [cell, "none"]),
  ])("%s is %s", async (cell, stored) => {
    expect(list(await readColumns(["Avails", cell]), "availability")).toEqual([stored]);
  });

  test.each(["ask Sam", "Sold 1/14/2027 - 2/14/2027", "4/24/2027 - 1/14/2027", "Mar 1", "not before spring"])(
    "%s is counted, kept and not stated",
    async (cell) => {
      expect(await readColumns(["Avails", cell, ""])).toMatchObject({
        unreadDates: 1,
        points: [{ availability: "", extra: { Avails: cell } }, { availability: "" }],
      });
    },
  );

  test("the partner column settles the order, before the option does", async () => {
    const lines = ["Disponible desde|Disponible hasta", "03/04/2027|05/06/2027", "|25/06/2027"];
    expect(list(await readColumns(lines, { dateOrder: "month-first" }), "availability")).toEqual([
      "2027-04-03/2027-06-05",
      "../2027-06-25",
    ]);
  });

  test("an order that nothing settles is asked for", async () => {
    const lines = ["First Available", "03/04/2027"];
    const { ambiguity } = await readColumns(lines).catch((error) => error);
    expect(list(await readColumns(lines, ambiguity.choices[1].options), "availability")).toEqual(["2027-03-04/.."]);
  });
});

test.each([
  ["Production|Install", "125|75", 200],
  ["Production|Install|Total Set-up", "125|75|200", 200],
  ["Production|Prod + Install", "125|200", 200],
  ["Weekly Rate|Mounting Cost", "900|50", 50],
  ["Production|Install", "included|0", 0],
  ["Production Cost|Install Cost", "125|TBD", null],
])("under %s, %s is a set-up cost of %s", async (header, row, setupCost) => {
  expect(list(await readColumns([header, row]), "setupCost")).toEqual([setupCost]);
});

test("a chosen sum may name a header that holds the sign", async () => {
  const read = await readColumns(["A + B|C", "1|2"], { map: { setupCost: "C + A + B" } });
  expect(list(read, "setupCost")).toEqual([3]);
});

test("the notes name each missing column, and a period that was assumed", async () => {
  const listNotes = async (header) => importNotes({ kind: "billboards", ...(await readColumns([header, "a|900"])) });
  expect(await listNotes("id|Rate")).toEqual([
    expect.stringContaining("No audience"),
    expect.stringContaining("four weeks"),
  ]);
  expect(await listNotes("id|Weekly Imps")).toEqual([expect.stringContaining("No cost column")]);
});
