import { buffer } from "node:stream/consumers";
import sharp from "sharp";
import { expect, onTestFinished, test, vi } from "vitest";
import { importContent } from "@/test-support/fixtures";
import { paint, startPhotoServer } from "@/test-support/photo-server";
import { runOperation } from "../operations/run-operation";

const run = (name, input) => runOperation(name, input, { actor: { role: "planner" }, origin: "" });

test("a photo is that of the row that was shown, and a plan's outlasts its dataset", async () => {
  const picture = (width) => paint(width, 10).png().toBuffer();
  const { url, close } = await startPhotoServer({ "/old.png": await picture(11), "/new.png": await picture(22) });
  vi.stubEnv("NEARBOARD_PRIVATE_PHOTOS", "127.0.0.1");
  onTestFinished(() => vi.unstubAllEnvs() && close());
  const dataset = "with photos";
  const importGrid = (file) =>
    importContent(
      "billboards",
      dataset,
      `id,lat,lon,cost,Photo URL\na,40.711,-74.001,5,${url}/${file}\nb,40.712,-74.001,9,b.jpg`,
    );
  await importGrid("old.png");
  await importContent("places", dataset, "id,lat,lon\np,40.71,-74.001");
  const question = { billboards: [dataset], places: dataset, radiusM: 1000 };
  const ask = (key, source, more) => run("billboardPhoto", { dataset, key, source: JSON.stringify(source), ...more });
  const findWidth = async (...args) => (await sharp(await buffer((await ask(...args)).chunks)).metadata()).width;

  const {
    snapshot,
    billboards: [a, b],
  } = await run("rank", question);
  const source = await run("draftPlan", { ...question, budget: 5 });
  const plan = { saved: (await run("savePlan", { name: dataset, source })).id };
  await expect(ask(b.key, { snapshot })).rejects.toThrow("no web address");
  await expect(ask(b.key, { plan })).rejects.toThrow("not in the plan");
  await expect(ask(a.key, { snapshot }, { url: `${url}/new.png` })).rejects.toThrow("Unrecognized key");

  await importGrid("new.png");
  const later = await run("rank", question);
  expect(await findWidth(later.billboards[0].key, { snapshot: later.snapshot })).toBe(22);
  expect(await findWidth(a.key, { snapshot })).toBe(11);
  await run("deleteDataset", { kind: "billboards", name: dataset });
  expect(await findWidth(a.key, { plan })).toBe(11);
});
