import { expect, test } from "vitest";
import { importContent } from "@/test-support/fixtures";
import { listDatasets } from "../catalogue";

const grid = (...rows) => ["id,lat,lon,Cost,Weekly impressions,Production,Install,Available from", ...rows].join("\n");

test("a review tells of set-up costs, other fields and rejected rows", async () => {
  const load = (...rows) => importContent("billboards", "reviewed", grid(...rows));
  const row = (id, rest) => `${id},40.711,-74.001,$900,${rest}`;
  await load(...["a", "b", "c", "d"].map((id) => row(id, "5000,100,50,2027-03-01")));
  const { changes } = await load(
    row("a", "5000,100,80,2027-03-01"),
    row("b", "6000,100,50,2027-04-01"),
    "c,,,$900,5000,100,50,2027-03-01",
    row("d", "5000,100,50,2027-03-01"),
  );
  expect(changes).toMatchObject({ new: 0, gone: 1, repriced: 1, moved: 0, changed: 1 });
  expect(changes.examples).toMatchObject([
    { change: "gone", id: "c", costBefore: 900, rejection: { line: 4 } },
    { change: "repriced", id: "a", setupBefore: 150, setupAfter: 180 },
    { change: "changed", id: "b", fields: ["reach", "availability"] },
  ]);
  const { sourceColumns } = (await listDatasets()).find(({ name }) => name === "reviewed");
  expect(sourceColumns).toEqual(["Production", "Install", "Available from"]);
});
