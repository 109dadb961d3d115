import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays, describeAvailability, readAvailability, writeAvailability } from "./availability";

const day = (number) => (number === undefined ? undefined : addDays("2027-02-20", number));
const end = fc.option(fc.nat(20), { nil: undefined });
const range = fc
  .tuple(end, end)
  .filter(([from, to]) => !(from > to))
  .map(([from, to]) => ({ from: day(from), to: day(to) }));
const holds = ({ from = "", to = "9" }, first, last) => from <= day(first) && day(last) <= to;

test("one stored range holds a flight exactly when each of its days is free", () => {
  fc.assert(
    fc.property(fc.array(range, { maxLength: 5 }), fc.nat(20), fc.nat(8), (ranges, first, length) => {
      const days = Array.from({ length: length + 1 }, (_, index) => first + index);
      const stored = readAvailability(writeAvailability(ranges));
      expect(stored.some((each) => holds(each, first, first + length))).toBe(
        days.every((one) => ranges.some((each) => holds(each, one, one))),
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each(["", "2027-02-30/..", "2027-03-02/2027-03-01", "1/4/2027"])("%j is no stored availability", (text) => {
  expect(readAvailability(text)).toBeUndefined();
});

test("it is described in words", () => {
  expect(describeAvailability("../2027-03-01, 2027-04-01/2027-04-30")).toBe(
    "Until 1 Mar 2027; 1 Apr 2027 to 30 Apr 2027",
  );
  expect(describeAvailability("none")).toBe("Not available");
});
