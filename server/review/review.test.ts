import { expect, test, vi } from "vitest";
import { listVerdicts } from "@/lib/review";
import { solveAndSave } from "@/test-support/changes";
import { importContent, scratchFolder } from "@/test-support/fixtures";
import { run } from "@/test-support/imports";
import { openDatabase } from "@/test-support/open-database";
import { runOperation } from "../operations/run-operation";
import { readRecords } from "../records/read-records";
import { WRITES_PER_MINUTE } from "./client-review";

// Four shops from north to south, 11 km apart. The cheapest by each is a, b, c and d; c has no other.
const SHOPS = "id,lat,lon\nA,41,-74\nB,40.9,-74\nC,40.8,-74\nD,40.7,-74";
const GRID = `id,name,lat,lon,cost,Geopath ID
a,Alder St,41.001,-74,400,1
a-resold,Alder St,41.001,-74,410,1
a2,Ash St,41.002,-74,450,2
b,Birch St,40.901,-74,100,3
b2,Beech St,40.902,-74,150,4
c,Cedar St,40.801,-74,300,5
d,Date St,40.701,-74,200,6`;

const asClient = (name, input) => runOperation(name, input, { actor: { role: "stranger" }, origin: "" });

async function openLink(plan, options = {}) {
  const { id, url } = await run("createLink", { label: "For Acme", shows: { plan }, ...options });
  const token = url.split("/").at(-1);
  const read = () => asClient("linkReview", { token });
  const write = async (name, input) => asClient(name, { token, edition: (await read()).edition, by: "Ann", ...input });
  return {
    ...{ id, token, read, write },
    list: async () => (await asClient("linkPlan", { token })).plan.billboards.map((row) => `${row.number} ${row.name}`),
    decide: (verdicts, by = "Ann") =>
      write("linkDecide", {
        by,
        changes: Object.entries(verdicts).map(([number, verdict]) => ({ number: +number, verdict })),
      }),
    verdicts: async () =>
      Object.fromEntries(Object.entries((await read()).decisions).map(([number, { verdict }]) => [number, verdict])),
  };
}

async function send(name, more = {}, options = {}) {
  await importContent("places", name, SHOPS);
  await importContent("billboards", name, GRID, { currency: "USD" });
  const request = { billboards: [name], places: name, radiusM: 1000, budget: 2000, ...more };
  const plan = await solveAndSave(name, request);
  return { request, plan, link: await openLink(plan, options) };
}
const listReviews = async ({ id }) => (await run("planReviews", { id })).reviews;

test("a review returns to its plan, and one call revises it and leaves the client only the changes", async () => {
  const { plan, link } = await send("reviewed", { pins: ["a"] });
  // From north to south, and not by price.
  expect(await link.list()).toEqual(["1 Alder St", "2 Birch St", "3 Cedar St", "4 Date St"]);
  await link.decide({ 1: "rejected", 3: "rejected" });
  await link.write("linkDecide", { by: "Bo", changes: [{ number: 1, comment: "Behind a tree" }] });
  await link.write("linkSubmit", { note: "Nearly", approvesRest: true });
  const [review] = await listReviews(plan);
  expect(review).toMatchObject({ approved: 2, rejected: 2, undecided: 0, toReplace: 2, hasChangedSince: false });
  expect(review.submission).toMatchObject({ by: "Ann", note: "Nearly" });
  expect(review.decisions[0]).toMatchObject({
    number: 1,
    id: "a",
    by: "Ann",
    comment: { text: "Behind a tree", by: "Bo" },
  });
  expect(Math.abs(Date.parse(review.decisions[0].at) - Date.now())).toBeLessThan(600_000);

  const { edition } = await link.read();
  const both = await Promise.allSettled([run("reviseFromReview", plan), run("reviseFromReview", plan)]);
  const next = { id: plan.id, revision: 2 };
  expect(both.flatMap(({ value }) => value ?? [])).toEqual([
    { plan: next, added: 1, dropped: 2, lostApprovals: 0, unseenPlaces: 0 },
  ]);
  expect(await run("reviseFromReview", { id: plan.id })).toMatchObject({ plan: next, added: 0, dropped: 0 });
  // Neither the pin nor another vendor's offer brings Alder St back, and nothing stands in for Cedar St.
  expect(await link.list()).toEqual(["2 Birch St", "4 Date St", "5 Ash St"]);
  expect(await link.verdicts()).toEqual({ 2: "approved", 4: "approved" });
  expect(await link.read()).toMatchObject({ news: { 5: {} }, submission: undefined });
  expect((await link.read()).removed).toEqual([
    { number: 1, title: "Alder St", verdict: "rejected" },
    { number: 3, title: "Cedar St", verdict: "rejected" },
  ]);
  await expect(link.write("linkSubmit", { edition, approvesRest: true })).rejects.toMatchObject({ code: "stale" });

  await link.decide({ 2: "rejected", 5: "approved" });
  await run("reviseFromReview", { id: plan.id });
  expect(await link.list()).toEqual(["4 Date St", "5 Ash St", "6 Beech St"]);
  await run("revokeLink", { id: link.id });
  expect(
    (await listReviews(plan)).map(({ plan, rejected, isCurrent }) => [plan.revision, rejected, isCurrent]),
  ).toEqual([
    [3, 0, false],
    [2, 1, false],
    [1, 2, false],
  ]);
  await run("deletePlan", { id: plan.id });
  expect((await readRecords()).all("review").filter((each) => each.plan.id === plan.id)).toEqual([]);
});

test("an approved billboard stays, though giving it up would cover more", async () => {
  const { plan, link, request } = await send("kept approved", { budget: 500, pins: ["a"] });
  expect(await link.list()).toEqual(["1 Alder St", "2 Birch St"]);
  await solveAndSave("kept approved", { ...request, pins: [], from: { saved: plan.id } }, plan);
  await link.decide({ 1: "approved", 2: "rejected" });
  await run("reviseFromReview", { id: plan.id });
  expect(await link.list()).toEqual(["1 Alder St"]);
});

test("a decision outlasts a rename and a re-import, but not new dates or a new shown price", async () => {
  const { plan, link, request } = await send("carried", {}, { markup: 10 });
  const unpriced = await openLink(plan);
  for (const each of [link, unpriced]) await each.write("linkSubmit", { approvesRest: true });
  await run("changeDataset", { kind: "billboards", name: "carried", newName: "carried on" });
  const [header, ...rows] = GRID.replace("40.901,-74,100", "40.901,-74,120").split("\n");
  await importContent("billboards", "carried on", [header, ...rows.reverse()].join("\n"), { currency: "USD" });
  const revise = async (more, revision) => {
    const over = { id: plan.id, revision };
    await solveAndSave("carried", { ...request, from: { saved: plan.id }, ...more }, over);
    for (const { id } of [link, unpriced]) await run("changeLink", { id, refresh: true });
  };
  await revise({}, 1);
  expect(await link.verdicts()).toEqual({ 1: "approved", 3: "approved", 4: "approved" });
  expect(await link.read()).toMatchObject({ news: { 2: { was: "$110" } }, submission: undefined });
  expect(await unpriced.read()).toMatchObject({ decisions: { 2: { verdict: "approved" } }, submission: { by: "Ann" } });
  await revise({ start: "2027-06-07" }, 2);
  expect([await link.verdicts(), await unpriced.verdicts()]).toEqual([{}, {}]);
  expect((await unpriced.read()).news[2]).toEqual({ was: "4 weeks, dates to be agreed" });
});

test("an approval that another link's revision dropped is counted as lost, and the client is told which", async () => {
  const { plan, link } = await send("two links");
  const other = await openLink(plan);
  await link.decide({ 1: "approved", 2: "rejected" });
  await other.decide({ 1: "rejected" });
  await run("reviseFromReview", { id: plan.id, link: other.id });
  expect(await run("reviseFromReview", { id: plan.id, link: link.id })).toMatchObject({ lostApprovals: 1 });
  expect((await link.read()).removed).toContainEqual({ number: 1, title: "Alder St", verdict: "approved" });
});

test("nobody submits decisions that they have not seen", async () => {
  const { link } = await send("overruled");
  const seen = listVerdicts(await link.decide({ 1: "approved", 2: "rejected" }));
  await link.decide({ 1: "rejected", 2: "approved" }, "Bo");
  await expect(link.write("linkSubmit", { seen, approvesRest: true })).rejects.toThrow("Check them");
  const now = await link.read();
  expect([now.submission, Object.keys(now.decisions)]).toEqual([undefined, ["1", "2"]]);
  expect((await link.write("linkSubmit", { seen: listVerdicts(now) })).submission.by).toBe("Ann");
});

test("a revision on another client's places is saved, but the link does not move to it", async () => {
  const { plan, link } = await send("swapped shops");
  await link.decide({ 1: "rejected" });
  await importContent("places", "swapped shops", "id,lat,lon\nA,40.9005,-74");
  expect(await run("reviseFromReview", plan)).toMatchObject({ plan: { revision: 2 }, unseenPlaces: 1 });
  expect(await link.list()).toHaveLength(4);
  expect(await listReviews(plan)).toMatchObject([{ isCurrent: true, toReplace: 0 }]);
});

test("a link writes only its own review, in bounded text, and at a bounded rate", async () => {
  const { plan, link } = await send("bounded");
  const other = await openLink(plan);
  const comment = '<img src=x onerror=alert(1)>\t=1+1\n"\\ {x:String} 😀';
  await link.write("linkDecide", { changes: [{ number: 2, comment }] });
  expect((await listReviews(plan))[0].decisions).toMatchObject([
    { number: 2, verdict: null, comment: { text: comment } },
  ]);
  expect((await other.read()).decisions).toEqual({});
  const { edition } = await link.read();
  await expect(other.write("linkSubmit", { edition })).rejects.toMatchObject({ code: "stale" });
  for (const [input, message] of [
    [
      {
        changes: [
          { number: 1, verdict: "approved" },
          { number: 5, verdict: "approved" },
        ],
      },
      "no billboard 5",
    ],
    [{ changes: [{ number: 1, comment: "x".repeat(501) }] }, "at most 500"],
    [{ changes: [], by: " " }, "Give your name"],
    [{ changes: [], by: "x".repeat(81) }, "at most 80"],
  ])
    await expect(link.write("linkDecide", input)).rejects.toThrow(message);
  expect(await link.verdicts()).toEqual({ 2: null });

  const writes = Array.from({ length: WRITES_PER_MINUTE + 1 }, () =>
    asClient("linkDecide", { token: link.token, edition: "of no list", by: "Ann", changes: [] }).catch(
      ({ code }) => code,
    ),
  );
  expect(new Set(await Promise.all(writes))).toEqual(new Set(["stale", "busy"]));
  await expect(link.decide({ 1: "approved" })).rejects.toMatchObject({ code: "busy" });
  expect(Object.keys((await other.decide({ 1: "approved" })).decisions)).toEqual(["1"]);
});

test("an expired link shows and takes nothing until it is extended, and one with only a map has no list", async () => {
  const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();
  const { plan, link } = await send("expiring", {}, { expires: inDays(1) });
  await expect(openLink(plan, { expires: inDays(-1) })).rejects.toThrow("in the future");
  await expect(openLink(plan, { markup: 0 })).rejects.toThrow("net rates");
  const { edition } = await link.decide({ 1: "approved" });
  const later = vi.spyOn(Date, "now").mockReturnValue(Date.parse(inDays(2)));
  const calls = [
    asClient("linkSummary", { token: link.token }),
    asClient("linkSubmit", { token: link.token, edition, by: "Ann" }),
  ];
  const failures = await Promise.allSettled(calls).finally(() => later.mockRestore());
  expect(failures).toMatchObject(calls.map(() => ({ reason: { message: expect.stringContaining("has expired") } })));
  expect((await run("changeLink", { id: link.id, expires: null })).expires).toBeUndefined();

  const plain = await openLink(plan, { mapOnly: true });
  expect((await asClient("linkSummary", { token: plain.token })).pitch.covered).toBe(4);
  for (const call of [plain.list, plain.read]) await expect(call()).rejects.toMatchObject({ code: "not-found" });
});

test("a backup holds reviews and what each link shows", async () => {
  await openDatabase("review_backup");
  const { link } = await send("backed up", {}, { markup: 12.5, title: "Spring" });
  await link.decide({ 3: "rejected" });
  const path = `${scratchFolder()}/backup`;
  await run("backup", { path }, { actor: { role: "host" } });
  await openDatabase("review_restored");
  await run("restore", { path }, { actor: { role: "host" } });
  await run("changeLink", { id: link.id, enabled: true });
  expect(await link.verdicts()).toEqual({ 3: "rejected" });
  const { title, plan } = await asClient("linkPlan", { token: link.token });
  expect([title, plan.billboards.map(({ price }) => price), plan.price.total]).toEqual([
    "Spring",
    [450, 113, 338, 225],
    1126,
  ]);
});
