import { expect, test } from "vitest";
import { importContent } from "@/test-support/fixtures";
import { run } from "@/test-support/imports";

test("a frame leaves out a large chain's one far shop, and the whole extent, which screening goes by, holds it", async () => {
  const shops = Array.from({ length: 40_000 }, (_, index) => `${40.5 + index / 1e5},-74.00001`);
  await importContent("places", "far flung", ["lat,lon", ...shops, "42.36,-71.06"].join("\n"), { strays: "keep" });
  await importContent("billboards", "far flung", "lat,lon\n40.7,-74");
  const question = { billboards: ["far flung"], places: "far flung", radiusM: 100 };
  expect((await run("mapPlaceExtent", question)).bounds.north).toBeLessThan(41);
  expect((await run("mapPlaceExtent", { ...question, isWhole: true })).bounds).toMatchObject({
    north: 42.36,
    east: -71.06,
  });
});
