import { expect, test } from "vitest";
import { importContent, storedRows } from "@/test-support/fixtures";
import { run, runWithFile } from "@/test-support/imports";

const kind = "billboards";
const csv = (header, ...rows) => [header, ...rows].join("\n");
const replace = async (name, content, of = kind) => (await importContent(of, name, content)).changes;
const read = async (name, describe, of = kind) => (await storedRows(of, name)).map(describe).sort();
const idsByName = (name, of) => read(name, (row) => `${row.name} ${row.id}`, of);
const change = (name, id, point, of = kind) => run("changePoint", { kind: of, name, id, point });
const [A, B, C, D, E] = ["Ash", "Birch", "Cedar", "Damson", "Elm"].map(
  (name, index) => `${name},40.71${index + 1},-74.001`,
);

test("changes are counted and named, with repeated ids, and a dry run makes none", async () => {
  const header = "id,name,lat,lon,cost";
  await replace("diff", csv(header, `a,${A},1`, `b,${B},2`, `c,${C},3`, `r,${D},4`, `r,${E},5`, `r,${E},6`));
  const next = csv(header, `r,${E},6`, `r,${E},7`, `n,${A},9`, `c,Cedar,40.72,-74.001,3`, `b,${B},`);
  const { changes } = await runWithFile("import", { kind, name: "diff", dryRun: true }, next);
  expect(changes).toMatchObject({ new: 1, gone: 2, repriced: 2, moved: 1 });
  expect(changes.examples.map((each) => Object.values(each).join(" "))).toEqual([
    "new n Ash 9",
    "gone a Ash 1",
    "gone r Damson 4",
    "repriced r Elm 5 7",
    "repriced b Birch 2 ",
    "moved c Cedar",
  ]);
  expect(await storedRows(kind, "diff")).toHaveLength(6);
  expect(await replace("diff", next)).toEqual(changes);
});

test("hand edits are carried part by part, every time, until the file catches up", async () => {
  const [name, header] = ["carried", "id,name,lat,lon,cost,Note"];
  await replace(name, csv(header, `a,${A},100,x`, `b,${B},200,x`, `c,${C},300,x`, `d,${D},400,x`));
  await change(name, "a", { cost: 90 });
  await change(name, "a", { extra: { Note: "mine" } });
  await change(name, "b", { lat: 40.8 });
  await run("removePoint", { kind, name, id: "c" });
  await change(name, "d", { cost: 1 });
  await run("addPoint", { kind, name, point: { id: "own", lat: 40.7, lon: -74, cost: 5 } });
  const show = (row) => `${row.id} ${row.name} ${row.lat} ${row.cost} ${row.extra.Note ?? ""}`.trim();

  const next = csv(header, `a,Alder,40.711,-74.001,110,x`, `b,${B},250,y`, `c,${C},300,x`);
  expect(await replace(name, next)).toMatchObject({
    ...{ new: 0, gone: 1, repriced: 1, moved: 0, editsCarried: 4 },
    editsOverFile: [{ id: "a", note: "The 4-week cost stays 90, though the file says 110." }],
    editsLost: [{ id: "d", note: "The file no longer has it, so its edits are lost (4-week cost: 1)." }],
  });
  const carried = ["a Alder 40.711 90 mine", "b Birch 40.8 250 y", "own  40.7 5"];
  expect(await read(name, show)).toEqual(carried);
  expect(await replace(name, next)).toMatchObject({ editsCarried: 4, editsOverFile: [], editsLost: [] });
  expect(await read(name, show)).toEqual(carried);

  const caughtUp = csv(header, `a,Alder,40.711,-74.001,90,mine`, "b,Birch,40.8,-74.001,250,y", "own,,40.7,-74,5,");
  expect(await replace(name, caughtUp)).toMatchObject({ new: 0, gone: 0, editsCarried: 0, editsLost: [] });
});

test("an edit finds its row among repeated ids, and is named where its column or currency is gone", async () => {
  const name = "twins edited";
  await replace(name, csv("id,name,lat,lon,cost,Note", `r,${A},$100,x`, `r,${B},$200,x`));
  const { version } = (await run("datasets", {})).datasets.find((each) => each.name === name);
  await run("changePoint", { kind, name, key: 1, version, point: { cost: 150, reach: 7, extra: { Note: "mine" } } });
  const { editsLost } = await replace(name, csv("id,name,lat,lon,cost", `r,${B},EUR 200`, `r,${A},EUR 100`));
  expect(editsLost.map(({ note }) => note)).toEqual([
    expect.stringContaining("EUR, not USD"),
    expect.stringContaining("mine"),
  ]);
  expect(await read(name, (row) => `${row.name} ${row.cost} ${row.reach}`)).toEqual(["Ash 100 null", "Birch 200 7"]);
});

const numbered = (rows) => csv("id,name,lat,lon,cost", ...rows.map((row, index) => `${index + 1},${row}`));
test.each([
  ["no id column", (rows) => csv("name,lat,lon,cost", ...rows)],
  ["blank ids", (rows) => csv("id,name,lat,lon,cost", ...rows.map((row) => `${row[0] === "A" ? "a" : ""},${row}`))],
  ["a row counter", numbered],
])("with %s, a pin, a ban and a price stay on their billboards", async (name, write) => {
  const [a, b, c, d, e] = [A, B, C, D, E].map((row) => `${row},100`);
  await importContent("places", name, "id,lat,lon\np,40.713,-74.001");
  await replace(name, write([a, b, c, d]));
  const ids = Object.fromEntries((await storedRows(kind, name)).map((row) => [row.name, row.id]));
  const request = { billboards: [name], places: name, radiusM: 2000, budget: 1000 };
  const clauses = { pins: [ids.Birch, ids.Damson], bans: [ids.Cedar], prices: [{ id: ids.Damson, price: 40 }] };

  expect(await replace(name, write([d, e, c, a]))).toMatchObject({ new: 1, gone: 1, repriced: 0, moved: 0 });
  const plan = await run("plan", { ...request, ...clauses });
  expect(plan.billboards.map((each) => [each.name, each.price])).toEqual([["Damson", 40]]);
  expect([plan.idlePins, plan.idleBans, plan.idlePrices]).toEqual([[ids.Birch], [], []]);
  const now = Object.fromEntries((await storedRows(kind, name)).map((row) => [row.name, row.id]));
  expect(now).toMatchObject({ Ash: ids.Ash, Cedar: ids.Cedar, Damson: ids.Damson });

  // Neither Birch's id nor Elm's is ever given again.
  await replace(name, write([d, c, a]));
  await replace(name, write([d, c, a, "Fir,40.719,-74.001,100"]));
  const fir = (await storedRows(kind, name)).find((row) => row.name === "Fir");
  expect([...Object.values(ids), now.Elm]).not.toContain(fir.id);
});

test("a counter that has not shifted stays the id, and one that has is kept as a column", async () => {
  const name = "counter";
  await replace(name, numbered([`${A},1`, "Birch,,,2", `${C},3`]));
  await replace(name, numbered(["Ash,40.7115,-74.001,1", `${B},2`, `${C},3`, `${D},4`]));
  expect(await idsByName(name)).toEqual(["Ash 1", "Birch 2", "Cedar 3", "Damson 4"]);
  await replace(name, numbered(["Ash,40.7115,-74.001,1", `${B},2`, `${C},3`, `${E},4`]));
  expect(await read(name, (row) => `${row.name} ${row.id} ${row.extra.id}`)).toEqual([
    "Ash 1 1",
    "Birch 2 2",
    "Cedar 3 3",
    "Elm 6 4",
  ]);
});

test("faces at one position are told apart by their other columns, though some of those change", async () => {
  const [name, header] = ["faces", "name,lat,lon,cost,Slot,Note"];
  await replace(name, csv(header, `${A},1,left,old`, `${A},1,right,old`, `${A},1,top,old`));
  await replace(name, csv(header, `${A},2,top,new`, `${A},2,low,new`, `${A},2,left,new`));
  expect(await read(name, (row) => `${row.extra.Slot} ${row.id}`)).toEqual(["left 2", "low 5", "top 4"]);
});

test("places without ids keep their edits, their ids and their counts of brands", async () => {
  const [name, header] = ["shops kept", "name,lat,lon,brand"];
  await replace(name, csv(header, `${A},Acme`, `${B},Acme`, `${C},Acme`), "places");
  await change(name, "3", { brand: "Other", lat: 40.75 }, "places");
  await run("removePoint", { kind: "places", name, id: "4" });
  await replace(name, csv(header, `${C},Acme`, `${D},Acme`, `${B},Acme`), "places");
  expect(await idsByName(name, "places")).toEqual(["Birch 3", "Damson 5"]);
  const { groups } = await run("brands", { places: name, text: "" });
  expect(groups.map((each) => `${each.label} ${each.count}`).sort()).toEqual(["Acme 1", "Other 1"]);
  await replace(name, csv(header, "Birch,40.75,-74.001,Other", `${D},Acme`), "places");
  expect(await idsByName(name, "places")).toEqual(["Birch 3", "Damson 5"]);
});
