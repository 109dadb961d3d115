import { expect, test } from "vitest";
import { parseAmount } from "@/lib/amount";
import { periodIn } from "../columns/header-units";
import { parseCoordinate, parsePair } from "./coordinate";

test.each([
  ["1250.5", 1250.5],
  ["1250,50", 1250.5],
  ["$1,250.50", 1250.5],
  ["1.250,50 €", 1250.5],
  ["1 250,50", 1250.5],
  ["1\u202f250", 1250],
  ["CHF 1'250.50", 1250.5],
  ["1,50,000", 150_000],
  ["1.250.000", 1_250_000],
  ["1.5E+05", 150_000],
  ["2.3k", 2300],
  ["1.2M", 1_200_000],
  ["300,-", 300],
  ["0.125", 0.125],
  ["300 USD", 300],
  ["３００", 300],
  ...["TBD", "", "N/A", "-5", "(500)", "2,000-3,000", "from 300", "300/day", "12%", "1,2,3", "Infinity", "0x10"].map(
    (text) => [text, undefined],
  ),
])("the amount %j is %s", (text, value) => {
  expect([parseAmount(text)?.point, parseAmount(text)?.comma]).toEqual([value, value]);
});

test("three digits after one separator can be read either way", () => {
  expect(parseAmount("1,250")).toEqual({ point: 1250, comma: 1.25, fractionUnder: "comma" });
});

test.each([
  ["-74,5", -74.5],
  ["－７４．５", -74.5],
  ["−74.5", -74.5],
  ["74.5° W", -74.5],
  ["S 33.25", -33.25],
  [`40°30'36"N`, 40.51],
  ["40 30 36 N", 40.51],
  ["40°30.6'", 40.51],
  ["4.051E1", 40.51],
  ...["", " ", "nan", "inf", "40.710.500", "40°75'", "-40 N", "12 Main St"].map((text) => [text, Number.NaN]),
])("the coordinate %j is %s", (text, degrees) => {
  expect(parseCoordinate(text).toFixed(9)).toBe(degrees.toFixed(9));
});

test.each([
  ["40.5, -74.25", undefined],
  ["(40.5,-74.25)", undefined],
  ["40,5; -74,25", undefined],
  ["40,5 -74,25", undefined],
  [`40°30'N 74°15'W`, false],
  ["POINT (40.5 -74.25)", true],
  ["SRID=4326;POINT Z(40.5 -74.25 9)", true],
  ['{"type":"Point","coordinates":[40.5,-74.25]}', true],
  ["0101000020E6100000000000000040444000000000009052C0", true],
])("%s is a pair", (text, lonFirst) => {
  expect(parsePair(text)).toEqual({ first: 40.5, second: -74.25, lonFirst });
});

test.each([
  ["IMP 18+ Weekly", "week"],
  ["Weekly A18+ Impressions", "week"],
  ["A25-54 Weekly Imps", "week"],
  ["IMP 18+ 4 Week", "4weeks"],
  ["Four-week impressions", "4weeks"],
  ["4wk_rate", "4weeks"],
  ["28 Day Impressions", "28days"],
  ["10 Day Rate", "10days"],
  ["Rate (6 months)", "6months"],
  ["16 Week Impressions", "16weeks"],
  ["imp_18_weekly", "week"],
  ["Preis pro Tag", "day"],
  ["Precio mensual", "month"],
  ["Daily Impressions", "day"],
  ["Monthly rate", "month"],
  ["Net Rate", undefined],
])("%s covers %s", (header, period) => {
  expect(periodIn(header)).toBe(period);
});

test.each([
  ["HK$500", "HKD"],
  ["S$500", "SGD"],
  ["US$500", "USD"],
  ["MX$ 500", "MXN"],
  ["NT$500", "TWD"],
  ["BZ$500", undefined],
  ["₱500", "PHP"],
  ["500 ₺", "TRY"],
  ["$500", "$"],
])("%s is 500 of %s", (text, currency) => {
  const amount = parseAmount(text);
  expect([amount.point, amount.currency]).toEqual([500, currency]);
});
