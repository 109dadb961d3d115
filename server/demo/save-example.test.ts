import { expect, test } from "vitest";
import { scratchFolder } from "@/test-support/fixtures";
import { openDatabase } from "@/test-support/open-database";
import { runOperation } from "../operations/run-operation";
import { generate } from "./create-demo";
import { insertDemoBillboards } from "./insert-demo-billboards";

const run = (name, input = {}) => runOperation(name, input, { actor: { role: "host" }, origin: "" });
const listPlans = async () => (await run("plans")).plans;
const offer = () => run("saveExample").then(listPlans);
const remakeBillboards = (count) => generate("billboards", count, insertDemoBillboards, () => undefined);

test("the example is a whole brief, is made once, follows a new demo, and stays deleted", async () => {
  await openDatabase("example");
  expect(await offer()).toEqual([]);
  await run("demo", { scale: "small" });
  const [[example, ...others]] = await Promise.all([offer(), offer()]);
  expect([others, await offer()]).toEqual([[], [example]]);
  expect(example).toMatchObject({ name: expect.stringContaining("Synthetic"), revision: 1, isExample: true });

  const plan = await run("savedPlan", { id: example.id });
  const formats = new Set(plan.billboards.map(({ format }) => format));
  expect(plan.billboards.length).toBeGreaterThan(24);
  expect([formats.has("Bulletin"), formats.has("Indoor screen"), formats.size > 2]).toEqual([true, false, true]);
  expect(plan).toMatchObject({ priorityPlaces: 5, priorityCovered: 5, rules: [{ met: true }] });
  expect(plan.setupCost).toBeGreaterThan(0);
  expect(plan.billboards.every(({ facing }) => facing)).toBe(true);
  expect(plan.placesCovered / plan.places).toBeGreaterThan(0.7);
  const richer = await run("plan", { ...example.request, budget: 2 * example.request.budget });
  expect(richer.placesCovered).toBeGreaterThan(plan.placesCovered);

  await remakeBillboards(60_000);
  expect(await offer()).toMatchObject([{ id: example.id, revision: 2 }]);
  expect(await run("planChanges", { id: example.id, revision: 2 })).toEqual([]);

  const [withExample, without] = ["with", "without"].map((name) => ({ path: `${scratchFolder()}/${name}` }));
  await run("backup", withExample);
  await run("renamePlan", { id: example.id, name: "Mine" });
  await remakeBillboards(100);
  expect(await offer()).toMatchObject([{ name: "Mine", revision: 3 }]);
  await run("deletePlan", { id: example.id });
  await remakeBillboards(100);
  expect(await offer()).toEqual([]);
  await run("backup", without);

  await openDatabase("example_restored");
  await run("restore", withExample);
  expect(await offer()).toMatchObject([{ id: example.id, revision: 2 }]);
  await run("restore", without);
  expect(await offer()).toEqual([]);
});
