import { expect, test } from "vitest";
import { pointSchema } from "@/lib/point";
import { editPoint } from "@/test-support/changes";
import { importContent, importWorld, searchIn } from "@/test-support/fixtures";
import { bruteForce, travel } from "@/test-support/oracle";
import { AWKWARD_SPOTS, seeded, syntheticWorld } from "@/test-support/synthetic-points";
import { suggestPlaceGroups } from "../conditions/suggest-groups";
import { findDataset, listDatasets, readCatalogue } from "./catalogue";
import { addPoint, changePoint, readPoint, removePoint } from "./edit-point";
import { changeDataset, deleteDataset } from "./manage-dataset";

const findRef = async (kind, name) => ({ kind, name, version: findDataset(await readCatalogue(), kind, name).version });
const ONE = "id,lat,lon,brand\na,40.71,-74.001,Acme\n";

test("after each add, move and removal the very next search equals brute force", async () => {
  const world = syntheticWorld(
    3,
    { Acme: AWKWARD_SPOTS.Trondheim },
    { placesPerSpot: 4, billboardsPerPlace: 8, farthestM: 4000 },
  );
  await importWorld("edited", world);
  const random = seeded(4);
  const live = { billboards: new Map(world.billboards.entries()), places: new Map(world.places.entries()) };
  const first = await searchIn("edited");

  for (let turn = 0; turn < 12; turn++) {
    const kind = turn % 2 ? "places" : "billboards";
    const [key, old] = [...live[kind]][Math.floor(random() * live[kind].size)];
    const [isAdded, isRemoved] = [turn % 3 === 0, turn % 3 === 2];
    const moved = { ...old, id: `edit ${turn}`, ...travel(old, 360 * random(), 900 * random()) };
    const saved = await editPoint({
      ...(await findRef(kind, "edited")),
      key: isAdded ? undefined : key,
      point: isRemoved ? undefined : pointSchema.parse(moved),
    });
    if (!isAdded) live[kind].delete(key);
    if (!isRemoved) live[kind].set(saved.key, moved);

    const { matches, covered } = bruteForce([...live.billboards.values()], [...live.places.values()], {
      radiusM: 1000,
    });
    expect(await searchIn("edited", { brands: ["acme"] })).toMatchObject({
      matched: matches.length,
      places: live.places.size,
      placesCovered: covered.size,
      billboards: matches.map(({ id, nearestPlaceId }) => ({ id, nearestPlaceId })),
    });
  }
  expect(await searchIn("edited", { snapshot: first.snapshot, brands: ["acme"] })).toEqual(first);
});

test("an edited brand shows in the type-ahead, and an edit of an outdated row is refused", async () => {
  await importContent("places", "brands", ONE);
  const ref = { ...(await findRef("places", "brands")), key: 0 };
  await editPoint({ ...ref, point: { brand: "Zenith" } });
  expect(await suggestPlaceGroups({ places: "brands", text: "" })).toEqual([
    { field: "brand", label: "Zenith", count: 1 },
  ]);
  await expect(editPoint(ref)).rejects.toThrow("changed or removed");
  await importContent("places", "brands", ONE);
  await expect(editPoint(ref)).rejects.toThrow("imported again");
});

test("a rename keeps the rows and never overwrites, and a deletion frees the name", async () => {
  for (const name of ["before", "taken"]) await importContent("places", name, ONE);
  const names = async () =>
    (await listDatasets()).map(({ name }) => name).filter((name) => ["before", "after"].includes(name));
  await expect(changeDataset({ kind: "places", name: "before", newName: "taken" })).rejects.toThrow("Another dataset");
  await changeDataset({ kind: "places", name: "before", newName: "after" });
  expect(await names()).toEqual(["after"]);
  expect(await readPoint({ ...(await findRef("places", "after")), key: 0 })).toMatchObject({ point: { id: "a" } });
  await deleteDataset({ kind: "places", name: "after" });
  expect(await names()).toEqual([]);
});

test("a point is changed by its id, field by field, and what cannot be stored is refused", async () => {
  await importContent(
    "billboards",
    "by id",
    "id,lat,lon,cost,Lit,Slot\na,40.71,-74.001,5,yes,N\ntwin,1,1,,,\ntwin,2,2,,,\n",
  );
  const dataset = { kind: "billboards", name: "by id" };
  await changePoint({ ...dataset, point: { id: "a", reach: 7, extra: { Lit: "", Slot: "S" } } });
  const { point } = await readPoint({ ...dataset, id: "a" });
  expect([point.lat, point.reach, point.cost, point.extra]).toEqual([40.71, 7, 5, { Slot: "S" }]);

  for (const [id, fields, message] of [
    ["none", {}, 'has the id "none"'],
    ["twin", {}, "Several rows"],
    ["a", { id: "twin" }, "already has a billboard"],
    ["a", { extra: { Height: "9" } }, 'no column "Height"'],
    ["a", { lat: 0, lon: 0 }, "stands for none"],
  ])
    await expect(changePoint({ ...dataset, id, point: fields })).rejects.toThrow(message);
  await expect(removePoint({ ...dataset, key: 0 })).rejects.toThrow("needs the dataset's version");
});

test("of two edits of one point at once one is refused, and a repeated edit takes effect once", async () => {
  await importContent("places", "at once", ONE);
  const dataset = { kind: "places", name: "at once" };
  const point = pointSchema.parse({ id: "new", lat: 1, lon: 1 });
  const twice = async (edit) => (await Promise.allSettled([edit(), edit()])).map(({ status }) => status).sort();
  expect(await twice(() => addPoint({ ...dataset, point }))).toEqual(["fulfilled", "rejected"]);
  expect(await twice(() => removePoint({ ...dataset, id: "new" }))).toEqual(["fulfilled", "rejected"]);

  const add = () => addPoint({ ...dataset, point }, "one click");
  const answers = [...(await Promise.all([add(), add()])), await add()];
  expect(answers).toEqual(Array(3).fill({ key: answers[0].key, revision: 3 }));
  expect(findDataset(await readCatalogue(), "places", "at once")).toMatchObject({ rows: 2, revision: 3 });
});
