import { setTimeout } from "node:timers/promises";
import { latLngToCell } from "h3-js";
import { expect, onTestFinished } from "vitest";
import { selectFresh } from "@/server/clickhouse/select";
import { param, sql } from "@/server/clickhouse/sql";
import { runOperation } from "@/server/operations/run-operation";
import { isUnderWay } from "@/server/records/import-records";
import { readRecords } from "@/server/records/read-records";
import { importContent, scratchFolder } from "./fixtures";

export const CSV = "id,lat,lon,reach,cost,vendor\nb,40.711,-74.001,55555,98765,Hushco\nlost,,,,,\n";
// Written out, so that opening one more operation to strangers takes a change here too.
export const LINK_WRITES = ["linkDecide", "linkSubmit"];
export const OPEN = [
  ..."linkSummary linkMap linkPage linkPlan linkPhoto linkAreaMap linkReview".split(" "),
  ...LINK_WRITES,
];
export const HOST = ["backup", "restore", "demo", "saveExample"];

export const asAdmin = (name, input) => runOperation(name, input, { actor: { role: "admin" }, origin: "http://app" });

/** A valid input for each operation, so that only the caller can be why it is refused. `callApp` calls whichever process is to hold the uploads. */
export async function makeInputs(photos, callApp) {
  for (const name of ["secret", "to rename", "to delete"]) await importContent("billboards", name, CSV);
  await importContent("places", "secret", "id,lat,lon,brand\np,40.71,-74.001,Acme\nq,41,-74,Acme\nr,42,-74,Acme");
  await importContent("places", "listed", "id,address\na,1 Rough St", { geocode: true });
  const question = { billboards: ["secret"], places: "secret", radiusM: 1000 };
  const [billboards, places] = ["billboards", "places"].map((kind) => ({ kind, name: "secret" }));
  const at = { lat: 40.711, lon: -74.001 };
  const block = { zoom: 14, bounds: { west: -74.1, east: -73.9, south: 40.6, north: 40.8 } };
  const nearby = { ...billboards, at, radiusM: 500 };
  const request = { ...question, budget: 100_000 };
  const source = await asAdmin("draftPlan", request);
  const save = (name, from = source) => asAdmin("savePlan", { name, source: from });
  const [plan, toRename] = [await save("Kept"), await save("To rename")];
  // Deleting a plan ends its draft, so this one has its own.
  const toDelete = await save("To delete", await asAdmin("draftPlan", { ...question, budget: 200_000 }));
  // A swap needs today's data, and other calls edit the places.
  await importContent("places", "steady", "id,lat,lon\np,40.71,-74.001");
  await importContent("billboards", "steady", "id,lat,lon,cost\na,40.711,-74.001,10\nb,40.712,-74.001,20");
  const steady = await asAdmin("draftPlan", { ...request, billboards: ["steady"], places: "steady" });
  const newLink = { label: "For Acme", shows: { question } };
  const links = [];
  await importContent(
    "billboards",
    "pictured",
    `id,lat,lon,cost,vendor,Photo URL\nb,40.711,-74.001,98765,Hushco,${photos.url}/b.jpg`,
  );
  const listed = await save("Listed", await asAdmin("draftPlan", { ...request, billboards: ["pictured"] }));
  const listLink = { label: "To review", shows: { plan: listed } };
  while (links.length < 4) links.push(await asAdmin("createLink", listLink));
  const [token, revokedToken, offToken] = links.map(({ url }) => url.split("/").at(-1));
  const { edition } = await asAdmin("linkReview", { token });
  await asAdmin("revokeLink", { id: links[1].id });
  await asAdmin("changeLink", { id: links[2].id, enabled: false });
  const upload = async () => (await callApp("upload", { name: "a.csv" })).upload;
  const review = async (name) => {
    await importContent("billboards", name, CSV);
    const input = { upload: await upload(), options: { kind: "billboards", name } };
    const { id } = await callApp("startImport", input);
    while (isUnderWay((await readRecords()).get("import", id))) await setTimeout(50);
    return { id };
  };
  const { snapshot, billboards: pictured } = await asAdmin("rank", { ...question, billboards: ["pictured"] });
  const sides = { us: { dataset: "secret" }, them: { dataset: "pictured" } };
  const forEach = (names, input) => Object.fromEntries(names.split(" ").map((name) => [name, input]));
  await asAdmin("createToken", { name: "To revoke", access: "full" });
  const inputs = {
    changeRole: { email: "newcomer@example.com", role: "planner" },
    removePerson: { email: "newcomer@example.com" },
    endSessions: { email: "newcomer@example.com" },
    createToken: { name: "Another", access: "read-only" },
    revokeToken: { id: (await asAdmin("tokens", {})).tokens[0].id },
    ...forEach("people tokens activity activityCsv presentablePlans", {}),
    ...forEach("datasets plans links imports countries geocoder", {}),
    ...forEach("search coverage rank totals coverageCurve coverageBreakdown mapExtent", question),
    ...forEach("mapPlaceExtent billboardArea labFunnel labGrid labWorst", question),
    ...forEach("uncoveredPlaces excludedBillboards", { question }),
    ...forEach("mapInventory mapMatches mapPlaces mapUncovered", { question, block }),
    versus: { ...question, ...sides },
    vendors: { billboards: question.billboards },
    mapVersus: { question, block, ...sides },
    ...forEach("mapSite labIndexes labInspect", { question, at }),
    ...forEach("rows rejects datasetDependents reopenDataset", billboards),
    ...forEach("plan firstPlan draftPlan", request),
    ...forEach("savedPlan planChanges", plan),
    ...forEach("planRevisions planDependents planReviews reviseFromReview", { id: plan.id }),
    ...forEach("presentAddress readPresentAddress", { query: "billboards=secret&places=secret" }),
    ...forEach("backup restore", { path: `${scratchFolder()}/backup` }),
    demo: { scale: "small" },
    saveExample: {},
    nearby,
    ...forEach("brands findGroups", { places: "secret" }),
    localUnits: { billboards: "secret" },
    matchValues: { of: question, column: "vendor" },
    placeValues: { of: question, column: "brand" },
    billboardPhoto: { dataset: "pictured", key: pictured[0].key, source: JSON.stringify({ snapshot }) },
    datasetFormats: { billboards: "secret" },
    nearbyValues: { of: nearby, column: "vendor" },
    labCell: { question, cell: latLngToCell(at.lat, at.lon, 7) },
    import: { kind: "billboards", name: "imported" },
    remap: { kind: "billboards", name: "imported" },
    changeDataset: { kind: "billboards", name: "to rename", newName: "renamed" },
    deleteDataset: { kind: "billboards", name: "to delete" },
    importOverture: { name: "open", country: "US" },
    startOverture: { name: "opened", country: "US" },
    findAddress: { text: "1 Exact St" },
    addresses: { kind: "places", name: "listed" },
    placeAddresses: { kind: "places", name: "listed", placements: [{ address: "1 Rough St", ...at }] },
    upload: { name: "a.csv" },
    previewUpload: { upload: await upload(), options: { kind: "billboards" } },
    startImport: { upload: await upload(), options: { kind: "billboards", name: "uploaded" } },
    confirmImport: await review("to confirm"),
    cancelImport: await review("to cancel"),
    discardUpload: { upload: await upload() },
    addPoint: { ...places, point: { id: "new", lat: 43, lon: -74 } },
    point: { ...billboards, id: "b" },
    changePoint: { ...places, id: "q", point: { name: "Changed" } },
    removePoint: { ...places, id: "r" },
    savePlan: { name: "Another", source },
    renamePlan: { id: toRename.id, name: "Renamed" },
    deletePlan: toDelete,
    export: { format: "csv", source: { plan: source } },
    download: { format: "csv", source: JSON.stringify({ plan: source }) },
    ...forEach("planPage planColumns clausePrices", { source }),
    ...forEach("gridPage gridSubtotals gridSelection", { source: { search: question } }),
    ...forEach("placeRows leftOut", { source: { search: question }, find: "b" }),
    ...forEach("proposalFrames proposal", { source: { plan: source } }),
    branding: {},
    changeBranding: { name: "" },
    alternatives: { plan: steady, place: 0 },
    explainRank: { search: question, billboard: { dataset: "secret", key: 0 } },
    explainChoice: { plan: source, billboard: { dataset: "secret", key: 0 } },
    swap: { plan: steady, add: { dataset: "steady", key: 1 } },
    planSummary: { source, units: "km" },
    ...forEach("mapPlan mapPlanMarks", { source, block }),
    matchIds: { question, text: "b" },
    comparePlans: { plans: [plan, toRename] },
    createLink: newLink,
    changeLink: { id: links[3].id, enabled: false },
    revokeLink: { id: links[3].id },
    ...forEach("linkSummary linkPage linkPlan linkReview", { token }),
    linkPhoto: { token, edition, number: 1 },
    linkAreaMap: { token, edition, area: 0 },
    linkDecide: { token, edition, by: "Ann", changes: [{ number: 1, verdict: "approved" }] },
    linkSubmit: { token, edition, by: "Ann" },
    linkMap: { token, block },
  };
  return { inputs, token, revokedToken, offToken };
}

/** Fails the test if it leaves any change in the records. A running app writes those of its own upkeep at any time. */
export async function forbidChanges(...except) {
  const { entry } = await readRecords();
  onTestFinished(async () => {
    const kinds = param("Array(String)", ["job", "floor", ...except]);
    const query = sql`SELECT kind, id FROM records WHERE entry > ${param("UInt64", entry)} AND kind NOT IN ${kinds}`;
    expect(await selectFresh(query)).toEqual([]);
  });
}
