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

test("plan --export saves the very draft that it prints, and no command prints a map's address", async () => {
  const path = `${scratchFolder()}/plan.csv`;
  const plan = await commandJson(["plan", ...SEARCH.slice(1), "--radius", "1km", "--budget", "50", "--export", path]);
  expect(plan).toMatchObject({ cost: 30, billboards: [{ id: "007" }] });
  const source = { plan: { draft: plan.draft } };
  const { chunks } = await runOperation("export", { format: "csv", source }, { actor: "team", origin: "" });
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
  await runOperation("createLink", { label: "For Acme", shows }, { actor: "team", origin: "" });
  expect(await restoreAnew("with")).toContain("1 client link is off.");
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
