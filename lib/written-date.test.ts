import { expect, test } from "vitest";
import { parseWrittenDate } from "./written-date";

test.each([
  ...["2027-01-04", "2027/1/4", "2027.01.04", "20270104", "2027-01-04T23:30:00.000Z", "2027-01-04 09:00:00+02:00"],
  ...["4-Jan-27", "Jan 4, 2027", "January 4th 2027", "Mon, 4 Jan 2027 9:00 AM", "04JAN2027", "2027-Jan-04"],
  ...["4 de enero de 2027", "segunda-feira, 4 de janeiro de 2027", "4 janv. 2027", "4. Januar 2027", "4 gen 2027"],
  ...["4 января 2027 г.", "2027年1月4日", "２０２７年１月４日(月)"],
])("%s is 4 January 2027 in any order", (text) => {
  expect(parseWrittenDate(text)).toEqual({ "day-first": "2027-01-04", "month-first": "2027-01-04" });
});

test.each([
  ["1/4/2027", "2027-04-01", "2027-01-04", undefined],
  ["04.01.27", "2027-01-04", "2027-04-01", undefined],
  ["13/04/2027 00:00", "2027-04-13", "2027-04-13", "day-first"],
  ["12-26-27", "2027-12-26", "2027-12-26", "month-first"],
  ["1er août 2027", "2027-08-01", "2027-08-01", undefined],
  ["9 мая 2027", "2027-05-09", "2027-05-09", undefined],
])("%s is %s day first and %s month first", (text, dayFirst, monthFirst, proves) => {
  expect(parseWrittenDate(text)).toEqual({ "day-first": dayFirst, "month-first": monthFirst, proves });
});

test.each(["", "TBD", "31/02/2027", "13/13/2027", "1.5", "3/4", "Jan 2027", "4 jui 2027", "12 Main St 27", "1/4-2027"])(
  "%j is no date",
  (text) => expect(parseWrittenDate(text)).toBeUndefined(),
);

test("a date without a year takes the one given", () => {
  expect(["Mar 1", "3月1日", "1/3"].map((text) => parseWrittenDate(text, "2027")["day-first"])).toEqual(
    Array(3).fill("2027-03-01"),
  );
});
