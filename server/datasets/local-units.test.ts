import { expect, test } from "vitest";
import { importContent } from "@/test-support/fixtures";
import { findLocalUnits } from "./local-units";

test.each([
  ["Los Angeles", 34.05, -118.24, "", "mi"],
  ["Honolulu", 21.31, -157.86, "USD", "mi"],
  ["Detroit", 42.36, -83.07, "", "mi"],
  ["El Paso", 31.79, -106.45, "", "mi"],
  ["Belfast", 54.6, -5.93, "GBP", "mi"],
  ["Toronto", 43.65, -79.38, "", "km"],
  ["Windsor", 42.29, -83.02, "", "km"],
  ["Tijuana", 32.51, -117.02, "USD", "km"],
  ["Dublin", 53.35, -6.26, "", "km"],
  ["Berlin", 52.52, 13.4, "", "km"],
  ["Buffalo", 42.89, -78.87, "CAD", "km"],
])("billboards in %s (%d, %d) priced in '%s' open in %s", async (town, lat, lon, currency, units) => {
  const name = `units ${town}`;
  await importContent(
    "billboards",
    name,
    `id,latitude,longitude,cost\na,${lat},${lon},100\n`,
    currency ? { currency } : {},
  );
  expect(await findLocalUnits(name)).toBe(units);
});
