import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { CONTRACTS } from "@/lib/contracts";
import { solveAndSave } from "@/test-support/changes";
import { importContent } from "@/test-support/fixtures";
import { run } from "@/test-support/imports";
import { paint, startPhotoServer } from "@/test-support/photo-server";
import { findSecrets, SECRET_GRID, SECRET_SHOPS } from "@/test-support/planted-secrets";
import { readAllText } from "@/test-support/workbooks";
import { runOperation } from "../operations/run-operation";

const [GRID, SHOPS] = ["zqgrid planted", "zqshops planted"];
const question = {
  ...{ billboards: [GRID], places: SHOPS, radiusM: 1000 },
  placeFilters: [{ column: "zqTier", operator: "!=", value: "zqtop2" }],
};
const versus = { us: { vendor: "Zqvendor Media" }, them: { vendor: "Zqrival" } };
const block = { bounds: { west: -75, south: 40, east: -73, north: 41 }, zoom: 11 };

let [photos, plan] = [];
beforeAll(async () => {
  const photo = paint(640, 360).withExif({ IFD0: { Copyright: "Zqvendor Media" } });
  photos = await startPhotoServer({ "/zqphoto.jpg": await photo.jpeg().toBuffer() });
  vi.stubEnv("NEARBOARD_PRIVATE_PHOTOS", "127.0.0.1");
  await importContent("billboards", GRID, SECRET_GRID(photos.url), { currency: "USD" });
  await importContent("places", SHOPS, SECRET_SHOPS);
  // The name that the screen suggests.
  plan = await solveAndSave(`${SHOPS} where zqTier is not zqtop2`, { ...question, budget: 87_654 });
});
afterAll(() => photos.close());

const readResponse = async (sent) =>
  sent.chunks ? `${sent.name} ${readAllText(await buffer(sent.chunks))}` : JSON.stringify(sent);
const readExport = async (format, source, client) => readResponse(await run("export", { format, source, client }));

/** What every operation that a link may call answers, refusals too. */
async function askEverything(options) {
  const token = (await run("createLink", { label: "zqgrid's client", ...options })).url.split("/").at(-1);
  const ask = (name, input) => runOperation(name, { token, ...input }, { actor: { role: "stranger" }, origin: "" });
  const { edition = "" } = await ask("linkReview").catch(() => ({}));
  const inputs = {
    linkSummary: [{}],
    linkMap: [{ block }],
    linkPage: [{}],
    linkPlan: [{}],
    linkReview: [{}],
    linkPhoto: [1, 2, 3, 4].map((number) => ({ edition, number })),
    linkAreaMap: [0, 9].map((area) => ({ edition, area })),
    linkDecide: [1, 9].map((number) => ({ edition, by: "Ann", changes: [{ number, verdict: "rejected" }] })),
    linkSubmit: [{ edition, by: "Ann" }],
  };
  const open = Object.keys(CONTRACTS).filter((name) => CONTRACTS[name].permission === "link");
  expect(Object.keys(inputs).sort()).toEqual(open.sort());
  const answers = {};
  for (const name of open)
    answers[name] = await Promise.all(inputs[name].map((input) => ask(name, input).then(readResponse, String)));
  return answers;
}
const findLeaks = (answers, allowed) => findSecrets(Object.values(answers).flat().join(" "), allowed);

test("the marks are found where they belong", async () => {
  expect(findSecrets(await readExport("xlsx", { plan: { saved: plan.id } }))).toEqual(
    expect.arrayContaining(["ZQID-", "Zqvendor", "zqmargin", "Our margin", "zqphoto", "zqgrid", "7319", "87654"]),
  );
});

test.each([
  ["by default", {}, undefined, /^(?!.*price)/s],
  ["with a mark-up", { markup: 20 }, undefined, /"price":9254/],
  ["with vendors", { vendors: true }, /zq(vendor|rival|id-)/i, /Zqvendor Media/],
])("a plan's link sends none of them %s", async (_, options, allowed, shown) => {
  const answers = await askEverything({ shows: { plan }, ...options });
  expect(answers.linkPlan[0]).toMatch(shown);
  expect(answers).toMatchObject({
    linkPlan: [expect.stringContaining("Alder St")],
    linkMap: [expect.stringContaining("40.761")],
    linkAreaMap: [expect.stringContaining("<svg"), expect.any(String)],
    linkDecide: [expect.stringContaining("rejected"), expect.stringContaining("no billboard 9")],
  });
  expect(answers.linkPhoto.map((answer) => answer.includes("cannot be shown"))).toEqual([false, true, true, false]);
  expect(findLeaks(answers, allowed)).toEqual([]);
  expect(JSON.stringify(answers)).not.toContain(`:${photos.port}`);
});

test.each([
  ["coverage", { question }, '"covered":3'],
  ["us against them", { question, versus }, "We alone reach 1 of your shops"],
])("nor does a link to %s", async (_, shows, figure) => {
  const answers = await askEverything({ shows });
  expect(answers).toMatchObject({
    linkSummary: [expect.stringContaining(figure)],
    linkMap: [expect.stringContaining("40.76")],
  });
  expect(findLeaks(answers)).toEqual([]);
});

test.each(["pptx", "xlsx", "csv"])("nor does a client's %s, in any part or in its name", async (format) => {
  for (const markup of [undefined, 20]) {
    const text = await readExport(format, { plan: { saved: plan.id } }, { markup, versus });
    expect(text).toContain("Alder St");
    expect(/9,?254/.test(text)).toBe(!!markup);
    expect(findSecrets(text)).toEqual([]);
  }
});

test("nor does a search's proposal", async () => {
  const text = await readExport("pptx", { search: question }, { versus });
  expect(text).toContain("We alone reach 1 of your shops");
  expect(findSecrets(text)).toEqual([]);
});
