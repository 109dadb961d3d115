import { expect, test } from "vitest";
import { parseAsLength } from "./search-url";
import { formatLength, parseLengthM } from "./units";

test.each([
  ["500m", 500],
  [" 1.5 KM ", 1500],
  ["0,5 km", 500],
  ["1,000 ft", 304.8],
  ["1.500 m", 1500],
  ["1.500 km", 1500],
  ["804.672m", 804.672],
  [".5mi", 804.672],
  ["2 miles", 3218.688],
  ["1/4 mi", 402.336],
  ["½ mile", 804.672],
  ["1½mi", 2414.016],
  ["1 1/2 km", 1500],
  ["1/2-mile", 804.672],
  ["11/2 km", 5500],
  ["1/0 mi", undefined],
  ["1/4", undefined],
  ["500", undefined],
  ["km", undefined],
  ["1.2.3km", undefined],
  ["-5m", undefined],
  ["5 parsecs", undefined],
])("%j is %s metres", (text, metres) => {
  expect(parseLengthM(text)).toBe(metres);
});

test("lengths are shown in the unit that suits them", () => {
  expect([250, 999.7, 1250].map((metres) => formatLength(metres, "km"))).toEqual(["250 m", "1 km", "1.25 km"]);
  expect([152.4, 1609.344].map((metres) => formatLength(metres, "mi"))).toEqual(["500 ft", "1 mi"]);
});

test("the URL keeps a radius in its own unit", () => {
  expect([1000, 1609.344, 152.4].map(parseAsLength.serialize)).toEqual(["1000m", "1mi", "500ft"]);
});
