import { expect, test } from "vitest";
import { parseTypedAmount } from "./typed-amount";

test.each([
  ["25000", 25_000],
  ["$25,000", 25_000],
  ["25.000 €", 25_000],
  ["1.250,50", 1250.5],
  ["CA$1,250.50", 1250.5],
  ["2.5k", 2500],
  ["1.125M", 1_125_000],
  ["1,250", 1250],
  ["1.2500", 1.25],
  ["1250.125", 1250.125],
  ["0.125", 0.125],
  ["1 250", 1250],
  ["12,50,000", 1_250_000],
  ...["", "-5", "lots", "1,23,4567"].map((text) => [text, undefined]),
])("%j is %s", (text, amount) => {
  expect(parseTypedAmount(text)).toBe(amount);
});

test("a bare 1.250 is refused, with two spellings that are not", () => {
  expect(() => parseTypedAmount("1.250")).toThrow("Write 1250, or 1.25 for the fraction.");
  expect(() => parseTypedAmount("100.125")).toThrow("Write 100125, or 100.1250 for the fraction.");
});
