import { beforeAll, expect, test } from "vitest";
import { commandJson, runCommand } from "@/test-support/command";
import { scratchFile } from "@/test-support/fixtures";

const SEARCH = ["search", "--billboards", "cli", "--places", "cli"];

beforeAll(async () => {
  const grid = scratchFile("code,lat,lon,eyes,cost\n007,40.711,-74,900,30\nfar,40.8,-74,5,5\nbad,,-74,1,1\n");
  const report = await commandJson([
    "import",
    "billboards",
    grid,
    "--name",
    "cli",
    "--map",
    "reach=eyes",
    "--map",
    "id=1",
  ]);
  expect(report).toMatchObject({
    imported: 2,
    rejected: 1,
    rejections: [{ line: 4, reason: "The latitude is blank" }],
  });
  await commandJson(["import", "places", scratchFile("lat,lon\n40.71,-74\n"), "--name", "cli", "--brand", "Acme"]);
});

test("search prints one JSON value, or a table", async () => {
  expect(await commandJson([...SEARCH, "--radius", "500ft", "--brand", "ACME"])).toMatchObject({
    matched: 1,
    places: 1,
    placesCovered: 1,
    exact: true,
    billboards: [
      {
        id: "007",
        rank: 1,
        lat: 40.711,
        lon: -74,
        reach: 900,
        cost: 30,
        nearestPlaceId: "2",
        distanceM: expect.closeTo(111.05, 1),
      },
    ],
  });
  expect((await runCommand([...SEARCH, "--radius", "1km"])).stdout).toMatch(
    /^1 billboard within 1 km of 1 of 1 place\.\n.*exact[\s\S]*007/,
  );
});

test.each([
  [["--radius", "500"], "needs a number and a unit"],
  [["--radius", "51mi"], "radius must be from 50 m to 50 miles"],
  [["--radius", "1km", "--cost-weight", ""], "cost weight must be from 0 to 1"],
  [["--radius", "1km", "--k", "2"], "--resolution and --k go together"],
  [["--radius", "1km", "--resolution", "11", "--k", "2"], "resolution must be a whole number from 3 to 10"],
])("%j is refused in one line", async (options, message) => {
  const { status, stdout, stderr } = await runCommand([...SEARCH, ...options, "--json"]);
  expect([status, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringContaining(message)]]);
});
