// The files beside this are synthetic, were written by the release at schema 3, and never change: later migrations
// are held to them.

import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { listDatasets } from "@/server/datasets/catalogue";
import { datasetCsv, rejectsCsv } from "@/server/export/dataset-csv";
import { changeLink, listLinks } from "@/server/links/client-links";
import { linkMap, linkSummary } from "@/server/links/link-content";
import { loadPlan } from "@/server/plan/load-plan";
import { listPlans, listRevisions } from "@/server/plan/saved-plans";
import { searchIn } from "../fixtures";

export const storedFile = (name) => `test-support/stored/${name}`;
export const storedStatements = (name) => readFileSync(storedFile(`${name}.sql`), "utf8").split(";\n\n");

/** The links of `schema-3-history`, and what the release answered for them. */
export const { tokens, block, answers, importedAt } = JSON.parse(
  readFileSync(storedFile("schema-3-history.json"), "utf8"),
);

/** What `schema-3` holds. */
export async function expectStoredWork() {
  expect((await listDatasets()).map(({ kind, rows, revision }) => `${kind} ${rows} ${revision}`).sort()).toEqual([
    "billboards 3 1",
    "places 2 0",
  ]);
  expect(await searchIn("kept", { brands: ["café"] })).toMatchObject({
    matched: 2,
    placesCovered: 1,
    currency: "EUR",
    cost: 1550.5,
    billboards: [{ id: "added" }, { id: "007" }],
  });
  expect(await text((await datasetCsv({ kind: "billboards", name: "kept" })).chunks)).toContain(
    "007,,48.8566,2.3522,1000,1250.5,,,,EUR,Live",
  );
  expect(await text((await rejectsCsv({ kind: "billboards", name: "kept" })).chunks)).toContain(
    "4,The latitude is blank,bad",
  );
  const [saved] = await listPlans();
  expect(await loadPlan({ saved: saved.id })).toMatchObject({
    name: "Spring",
    plan: { cost: 300, idleBans: [], idlePrices: [], exact: true, billboards: [{ id: "added" }] },
    covered: [{ key: 0, id: "p1", name: "Café", lat: 48.857, lon: 2.353 }],
  });
  expect(await listLinks()).toMatchObject([{ label: "For the café" }]);
}

const positions = (points) => points?.map(({ lat, lon }) => `${lat},${lon}`).sort();

const simplify = ({ summary, map }) => ({
  summary,
  places: positions(map.places.places),
  uncovered: positions(map.uncovered),
  planned: positions(map.planned),
  matches: map.matches?.lats,
});

export const openLink = async (token) =>
  simplify({ summary: await linkSummary({ token }), map: await linkMap({ token, block }) });

/** The link shows what the release showed for it. */
export async function expectLinkAsReleased(name) {
  expect(await openLink(tokens[name])).toEqual(simplify(answers[name]));
}

export const expectLinkClosed = (token) => expect(linkSummary({ token })).rejects.toThrow("withdrawn");

export async function turnLinksOn() {
  for (const { id } of await listLinks()) await changeLink({ id, enabled: true });
}

/** What `schema-3-history` holds, as far as its backup does too. */
export async function expectStoredHistory() {
  const datasets = await listDatasets();
  expect(datasets.map(({ name, rows, revision, currency }) => [name, rows, revision, currency]).sort()).toEqual([
    ["colleges", 1, 0, ""],
    ["north 2027", 4, 1, "EUR"],
    ["pilot", 3, 0, ""],
    ["shops", 1, 0, ""],
    ["south", 1, 0, "EUR"],
    ["stores", 8, 3, ""],
  ]);
  const plans = await listPlans();
  expect(plans.map(({ name, revision }) => `${name} ${revision}`)).toEqual(["Spring, second 2", "Pilot 1"]);

  // The name "shops" has passed to another dataset, and the plan follows its own.
  const request = {
    billboards: ["north 2027", "south"],
    places: "stores",
    exclusions: [{ places: "colleges" }],
    filters: [{ value: "1.2500" }],
    pins: ["north 2027/B1"],
    bans: ["south/B1"],
    prices: [{ id: "north 2027/B2", price: 450 }],
  };
  expect(await listRevisions(plans[0].id)).toMatchObject([
    { request: { ...request, budget: 300 }, figures: { cost: 200, exact: true, idleBans: [] } },
    { request: { ...request, budget: 1000 }, figures: { cost: 650 }, name: "Spring" },
  ]);
  const first = await loadPlan({ saved: plans[0].id, revision: 1 });
  expect(first.plan.billboards.map(({ dataset, id, negotiatedCost }) => [dataset, id, negotiatedCost])).toEqual([
    ["north 2027", "B1", undefined],
    ["north 2027", "B2", 450],
  ]);
  expect(first.covered.map(({ id }) => id)).toEqual(["S1", "S2", "S3", "S7"]);

  await expectLinkAsReleased("plan");
  await expectLinkAsReleased("coverage");
  // Its places were replaced by others nearby, so it shows only those that the plan itself names.
  expect(await openLink(tokens.pilot)).toMatchObject({
    summary: answers.pilot.summary,
    places: ["47,2.3", "48.8,2.3"],
  });
  for (const name of ["revoked", "deletedPlan", "deletedPlaces"]) await expectLinkClosed(tokens[name]);
  expect((await listLinks()).map(({ label }) => label).sort()).toEqual([
    "Before the rename",
    "Coverage",
    "Deleted places",
    "Pilot plan",
    "Spring plan",
  ]);
}
