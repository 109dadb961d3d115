import { expect, test } from "vitest";
import { ACTIVITY_PAGE } from "@/lib/team";
import { scratchFile, scratchFolder } from "@/test-support/fixtures";
import { openDatabase } from "@/test-support/open-database";
import { disconnect } from "../clickhouse/connect";
import { openInputFile } from "../ingest/input-file";
import { runOperation } from "../operations/run-operation";
import { readRecords } from "../records/read-records";
import { purge } from "../records/sweep";

const callAs =
  (name, role = "admin") =>
  (operation, input, more = {}) =>
    runOperation(operation, input, { actor: { role, name }, origin: "", ...more });
const [one, two, host] = [callAs("one@example.com"), callAs("two@example.com"), callAs("the command line", "host")];
const withFile = (content) => ({
  receiveFile: async (name) => ({ ...(await openInputFile(scratchFile(content))), name }),
});
const GRID = { kind: "billboards", name: "grid" };
const ROWS = "id,lat,lon,cost\na,40.711,-74,98765\nb,40.712,-74,98766";

const readLog = async (filter = {}) =>
  (await one("activity", filter)).rows.map(({ by, action }) => `${by}: ${action}`).reverse();

async function readText({ chunks }) {
  let text = "";
  for await (const chunk of chunks) text += chunk;
  return text;
}

test("things say who made them, and the log has each change and download once, with no rate", async () => {
  await openDatabase("audited");
  await one("import", { ...GRID, filename: "grid.csv" }, withFile(ROWS));
  await one("import", { kind: "places", name: "shops", filename: "shops.csv" }, withFile("lat,lon\n40.71,-74"));
  const change = { ...GRID, id: "a", point: { cost: 4321 } };
  for (const _ of [1, 2]) await two("changePoint", change, { idempotencyKey: "sent twice" });
  await expect(two("removePoint", { ...GRID, id: "missing" })).rejects.toThrow("missing");
  const { edited } = await one("point", { ...GRID, id: "a" });
  expect(edited).toEqual({ by: "two@example.com", at: expect.stringMatching(/^20/) });
  await one("import", { ...GRID, dryRun: true }, withFile(ROWS));
  await one("import", { ...GRID, filename: "march.csv" }, withFile(ROWS));
  expect((await one("point", { ...GRID, id: "a" })).edited).toEqual(edited);

  const source = await two("draftPlan", { billboards: ["grid"], places: "shops", radiusM: 1000, budget: 55555 });
  const plan = await two("savePlan", { name: "Spring", source });
  await one("renamePlan", { id: plan.id, name: "=Summer" });
  const link = await two("createLink", { label: "For the client", shows: { plan }, markup: 17 });
  const [client, token] = [callAs(undefined, "stranger"), link.url.split("/").at(-1)];
  const { edition } = await client("linkReview", { token });
  await readText(await client("linkAreaMap", { token, edition, area: 0 }));
  await client("linkSubmit", { token, edition, by: "A client", approvesRest: true });
  await readText(await two("rows", GRID));
  const path = `${scratchFolder()}/backup`;
  await host("backup", { path });

  const readMakers = async () => [
    (await one("datasets", {})).datasets.map(({ publishedBy, lastEdit }) => [publishedBy, lastEdit?.by]),
    (await one("planRevisions", { id: plan.id })).revisions.map(({ savedBy }) => savedBy),
    (await one("links", {})).links.map(({ createdBy }) => createdBy),
  ];
  const makers = await readMakers();
  expect(String(makers).replaceAll("@example.com", "")).toBe("one,two,one,,one,two,two");

  await one("changeLink", { id: link.id, enabled: false });
  for (const _ of [1, 2]) await one("revokeLink", { id: link.id });
  await one("deletePlan", { id: plan.id });
  await two("changeDataset", { ...GRID, newName: "old", terms: { setupByFormat: [{ format: "", cost: 777 }] } });
  await two("deleteDataset", { ...GRID, name: "old" });
  // Tidying the records, and a process that starts afresh, lose none of it.
  await purge(Date.now() + 3_600_000);
  await disconnect();
  expect(await readLog()).toEqual([
    "one@example.com: Imported the billboards “grid” from “grid.csv”",
    "one@example.com: Imported the places “shops” from “shops.csv”",
    "two@example.com: Changed “a” in the billboards “grid”: 4-week cost",
    "one@example.com: Replaced the billboards “grid” from “march.csv”",
    "two@example.com: Saved the plan “Spring”, revision 1",
    "one@example.com: Renamed “Spring”, which is now the plan “=Summer”, revision 2",
    "two@example.com: Made the client link “For the client” to the plan “=Summer”, with prices",
    "the client: Submitted a review as “A client”, through the client link “For the client” to the plan “=Summer”",
    "two@example.com: Downloaded “grid.csv”",
    "the command line: Made a backup",
    "one@example.com: Changed the client link “For the client” to the plan “=Summer”: turned off",
    "one@example.com: Revoked the client link “For the client” to the plan “=Summer”",
    "one@example.com: Deleted the plan “=Summer”",
    "two@example.com: Changed the billboards “grid”: its name to “old”, its terms",
    "two@example.com: Deleted the billboards “old”",
  ]);
  expect((await readRecords()).all("activity")).toEqual([]);
  expect(await readLog({ only: "download", text: "TWO grid" })).toEqual(["two@example.com: Downloaded “grid.csv”"]);
  expect(await readText(await one("activityCsv", { text: "deleted plan" }))).toMatch(
    /Action\r\n20[^,]+Z,one@example.com,change,Deleted the plan “=Summer”\r\n$/,
  );

  await openDatabase("audited_restored");
  await host("restore", { path });
  expect(await readMakers()).toEqual(makers);
});

test("imports that wait their turn are each put down to their own person", async () => {
  await openDatabase("queued_imports");
  const names = ["a", "b", "c", "d", "e"];
  const uploads = await Promise.all(names.map((name) => callAs(name)("upload", { name: "grid.csv" }, withFile(ROWS))));
  await Promise.all(
    names.map((name, index) =>
      callAs(name)("startImport", { upload: uploads[index].upload, options: { ...GRID, name } }),
    ),
  );
  await expect.poll(async () => (await one("datasets", {})).datasets).toHaveLength(names.length);
  for (const { name, publishedBy } of (await one("datasets", {})).datasets) expect(publishedBy).toBe(name);
});

test("the log's pages neither skip nor repeat a line", async () => {
  await openDatabase("paged_log");
  const names = Array.from({ length: ACTIVITY_PAGE + 2 }, (_, index) => `token ${index}`);
  for (const name of names) await one("createToken", { name, access: "full" });
  const first = await one("activity", {});
  await one("changeBranding", { name: "Meanwhile" });
  const second = await one("activity", { before: first.rows.at(-1).entry });
  expect([first.hasMore, second.hasMore]).toEqual([true, false]);
  expect([...first.rows, ...second.rows].map(({ action }) => /“(.+)”/.exec(action)[1])).toEqual(names.reverse());
});
