import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { commandJson, runCommand } from "@/test-support/command";
import { importContent, scratchFile, scratchFolder } from "@/test-support/fixtures";
import { openDatabase } from "@/test-support/open-database";
import { runOperation } from "../operations/run-operation";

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

test("places are narrowed by condition and area, and take radii from a column and from rules", async () => {
  // Each is 111 m south or north of billboard 007, but for the last.
  const stores = scratchFile(
    "id,lat,lon,Opens,Radius (ft)\nearly,40.71,-74,07:30,\nlate,40.712,-74,09:00,\nown,40.712,-74,07:30,200\nparis,48.86,2.35,07:30,\n",
  );
  await commandJson(["import", "places", stores, "--name", "cli stores"]);
  const question = [
    "--billboards",
    "cli",
    "--places",
    "cli stores",
    "--radius",
    "50m",
    "--radius-for",
    "opens=07:30:0,2 km",
  ];
  const ask = (...options) => commandJson(["search", ...question, ...options]);
  const [all, byColumn, filtered, inBox, inCorners, around, plan] = await Promise.all([
    ask(),
    ask("--radius-column", "Radius (ft)", "--closeness-weight", "1", "--reach-weight", "0", "--cost-weight", "0"),
    ask("--place-where", "Opens=07:30", "--place-where", "id!=own"),
    ask("--place-area", "-75,40.711,-73,41"),
    ask("--place-area", "48,2 49,2; 49, 3", "--area", "-75,40,-73,41"),
    ask("--place-area", "billboards"),
    commandJson(["plan", ...question, "--place-where", "id!=paris", "--budget", "50"]),
  ]);
  expect(
    [all, byColumn, filtered, inBox, inCorners, around, plan].map((each) => `${each.placesCovered} of ${each.places}`),
  ).toEqual(["2 of 4", "1 of 4", "1 of 2", "1 of 2", "0 of 1", "2 of 3", "2 of 3"]);
  expect(byColumn.billboards).toMatchObject([
    { nearestPlaceId: "early", nearestPlaceRadiusM: 200, score: expect.closeTo(44.5, 1) },
  ]);
});

test("plan --export saves the very draft that it prints, and no command prints a map's address", async () => {
  const path = `${scratchFolder()}/plan.csv`;
  const plan = await commandJson(["plan", ...SEARCH.slice(1), "--radius", "1km", "--budget", "50", "--export", path]);
  expect(plan).toMatchObject({ cost: 30, billboards: [{ id: "007" }] });
  const source = { plan: { draft: plan.draft } };
  const { chunks } = await runOperation(
    "export",
    { format: "csv", source },
    { actor: { role: "planner" }, origin: "" },
  );
  expect(readFileSync(path)).toEqual(await buffer(chunks));
  expect(readFileSync(path, "utf8")).toContain("007");
  for (const result of [plan, await commandJson([...SEARCH, "--radius", "1km"])])
    expect(result).not.toHaveProperty("mapUrl");
});

test("restore says that links are off, when there are any", async () => {
  await openDatabase("cli_backed_up");
  const folder = scratchFolder();
  const restoreAnew = async (name) => {
    await commandJson(["backup", `${folder}/${name}`]);
    const CLICKHOUSE_URL = String(new URL(`/nearboard_cli_${name}`, process.env.CLICKHOUSE_URL));
    return (await runCommand(["restore", `${folder}/${name}`], { CLICKHOUSE_URL })).stdout;
  };
  for (const kind of ["billboards", "places"]) await importContent(kind, "cli", "lat,lon\n40.71,-74\n");
  expect(await restoreAnew("without")).toBe("Restored 2 datasets, with the plans and client links.\n");
  const shows = { question: { billboards: ["cli"], places: "cli", radiusM: 100 } };
  await runOperation("createLink", { label: "For Acme", shows }, { actor: { role: "planner" }, origin: "" });
  expect(await restoreAnew("with")).toContain("1 client link is off.");
});

test.each([
  [["--radius", "500"], "needs a number and a unit"],
  [["--radius", "51mi"], "radius must be from 50 m to 50 miles"],
  [["--radius", "1km", "--cost-weight", ""], "cost weight must be from 0 to 1"],
  [["--radius", "1km", "--closeness-weight", "2"], "closeness weight must be from 0 to 1"],
  [["--radius", "1km", "--place-where", "Urban"], "--place-where takes COLUMN=VALUE"],
  [["--radius", "1km", "--place-area", "-74,41,-73,40"], "--place-area takes a box"],
  [["--radius", "1km", "--radius-for", "Opens=07:30"], "--radius-for takes CONDITION:RADIUS with a unit"],
  [["--radius", "1km", "--radius-for", "id=2:5m"], "--radius-for takes a radius from 50 m"],
  [["--radius", "1km", "--radius-column", "Range"], 'no column "Range"'],
  [["--radius", "1km", "--k", "2"], "--resolution and --k go together"],
  [["--radius", "1km", "--resolution", "11", "--k", "2"], "resolution must be a whole number from 3 to 10"],
])("%j is refused in one line", async (options, message) => {
  const { status, stdout, stderr } = await runCommand([...SEARCH, ...options, "--json"]);
  expect([status, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringContaining(message)]]);
});
