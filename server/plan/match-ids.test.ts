import { text } from "node:stream/consumers";
import Papa from "papaparse";
import { beforeAll, expect, test } from "vitest";
import { planRequestSchema } from "@/lib/plan-request";
import { makePlan } from "@/test-support/changes";
import { runCommand } from "@/test-support/command";
import { importContent, requestFor } from "@/test-support/fixtures";
import { exportReport } from "../export/export-report";
import { resolveScope } from "../search";
import { draftPlan } from "./drafts";
import { idReader } from "./match-ids";

const grid = (ids) => Papa.unparse(ids.map((id, index) => ({ id, lat: 40.75, lon: -73.98, cost: 10 + index })));

beforeAll(async () => {
  await importContent("billboards", "Plain ids", grid(["A1", "A2", "A3", "A4", "A5", "Étoile"]));
  await importContent(
    "billboards",
    "Odd ids",
    grid(["NY 1", "NY 2", "7", "B,1", "ab", "AB", '14"x48"', "a/b", "00123", "1"]),
  );
  await importContent("places", "ids", "id,lat,lon\nshop,40.75,-73.98");
});

test.each([
  ...[
    "A1 A2",
    "A1,A2",
    "A1\tA2",
    "A1\r\n\r\nA2\r\n",
    " a1 ;  a2, ",
    '"A1" "A2"',
    "'a1','A2'",
    "“A1”，“A2”",
    '["A1", "A2"]',
    "A1\u00a0A2 a1",
  ].map((pasted) => ["Plain ids", pasted, ["A1", "A2"], []]),
  ["Plain ids", "ÉTOILE", ["Étoile"], []],
  ["Plain ids", 'A1 Z9\n"Z8"', ["A1"], ["Z9", "Z8"]],
  ["Plain ids", "plain IDS/a1, Odd ids/A2", ["Plain ids/A1"], ["Odd ids/A2"]],
  ["Odd ids", "ny 1, NY 2", ["NY 1", "NY 2"], []],
  ["Odd ids", "NY 1 NY 2 7", ["NY 1", "NY 2", "7"], []],
  ["Odd ids", "NY 7", [], ["NY 7"]],
  ["Odd ids", 'B,1\n7,"b,1"', ["B,1", "7"], []],
  ["Odd ids", "123\n\u200bab", ["00123", "ab"], []],
  ["Odd ids", "1. NY 2\n- 7\n• #ab?", ["NY 2", "7", "ab"], []],
  ["Odd ids", "Please drop NY 1 and ab. 99 7", ["NY 1", "ab", "7"], ["Please drop", "and", "99"]],
  ["Odd ids", "ab", ["ab"], []],
  ["Odd ids", "aB", ["AB", "ab"], []],
  ["Odd ids", '14"x48"\nA/B', ['14"x48"', "a/b"], []],
])("in %s, %j names %j and leaves %j", async (name, pasted, ids, unknown) => {
  const scope = await resolveScope(requestFor("ids", { billboards: [name] }));
  expect((await idReader(scope, [pasted]))(pasted)).toEqual({ ids, unknown });
});

test("a plan buys no banned billboard however it was pasted, and reports each id that names none", async () => {
  const request = planRequestSchema.parse({
    ...requestFor("ids", { billboards: ["Plain ids"] }),
    ...{
      budget: 1000,
      goal: "impressions",
      least: 2,
      bans: ["A1 A2", "a3", '"A4"', "no ban"],
      pins: ["a5", "nopin", "gone Étoile"],
    },
    prices: [
      { id: "a5", price: 3 },
      { id: "noprice", price: 1 },
    ],
  });
  expect(await makePlan(request)).toMatchObject({
    billboards: [{ id: "A5", isPinned: true, price: 3, cost: 14 }, { id: "Étoile" }],
    idlePins: ["nopin", "gone Étoile"],
    idleBans: ["no ban"],
    idlePrices: ["noprice"],
  });
  const { chunks } = await exportReport({
    format: "csv",
    source: { plan: { draft: (await draftPlan(request)).draft } },
  });
  expect(Papa.parse(await text(chunks), { header: true }).data[0]).toMatchObject({ id: "A5", cost: "3" });
});

test("the command reads amounts as the screen does, and prints the ids that name nothing", async () => {
  const plan = (...args) =>
    runCommand(["plan", "--billboards", "Plain ids", "--places", "ids", "--radius", "1km", ...args]);
  const { stdout } = await plan("--budget", "2k", "--pin", "A2", "--price", "A2=1,250", "--price", "P=1", "--ban", "B");
  expect(stdout).toContain("1 billboard for 1,250");
  expect(stdout).toContain("Banned, but no billboard has the id: B.\nPriced, but no billboard has the id: P.");
  for (const args of [
    ["--budget", "1.250"],
    ["--budget", "9", "--price", "A1=1.250"],
    ["--budget", "9", "--where", "cost<=1.250"],
  ])
    expect(await plan(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining("Write 1250, or 1.25") });
});
