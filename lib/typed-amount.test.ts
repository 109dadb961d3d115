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
  ...["", "0", "-5", "lots", "1,23,4567"].map((text) => [text, undefined]),
])("%j is %s", (text, amount) => {
  expect(parseTypedAmount(text)).toBe(amount);
});
