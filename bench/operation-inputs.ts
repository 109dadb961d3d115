import { setTimeout } from "node:timers/promises";
import { latLngToCell } from "h3-js";
import type { Input, OperationName } from "@/lib/contracts";
import type { LatLon } from "@/lib/geo/bounds";
import { mapRequests } from "@/lib/map-data";
import type { PlanRef } from "@/lib/saved-plan";
import { questionSchema, type SearchRequest } from "@/lib/search-request";
import { searchQuery, toSearchUrl } from "@/lib/search-url";
import type { BillboardKey } from "@/lib/why";
import type { AppClient } from "./app-client";
import { findBlockInView } from "./simulated-screen";

/** What the operations are asked about. */
export interface Subject {
  request: SearchRequest;
  /** Where the map is. */
  at: LatLon;
  budget: number;
  /** A dataset of billboards that may be edited. */
  editable: string;
  /** A CSV file of billboards. */
  file: { path: string; content: Buffer };
}

/** A command stands for each of these. */
type HostOperation = "backup" | "restore" | "demo" | "saveExample";
/** These need another service, and the benchmark asks no other machine. Overture has a part of its own. */
type RemoteOperation =
  "billboardPhoto" | "linkPhoto" | "importOverture" | "startOverture" | "findAddress" | "placeAddresses";
/** `linkPage` has no route, and `changeRole` needs company sign-in. */
export type TimedOperation = Exclude<OperationName, HostOperation | RemoteOperation | "linkPage" | "changeRole">;

/** The compiler asks for an input for every operation. Each is made just before it is timed, in this order. */
export type OperationInputs = { [Name in TimedOperation]: Input<Name> | (() => Promise<Input<Name>>) };

export const SCRATCH_NAME = "timed";
const REVIEWED_BUDGET = 20_000;

function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

export function listOperationInputs(
  app: AppClient,
  { request, at, budget, editable, file }: Subject,
  limitWait: () => AbortSignal,
): OperationInputs {
  const question = questionSchema.parse(request);
  const block = findBlockInView({ ...at, zoom: 11 });
  const inventory = { kind: "billboards", name: request.billboards[0] ?? "" } as const;
  const scratch = { kind: "billboards", name: SCRATCH_NAME } as const;
  const nearby = { ...inventory, at, radiusM: 300 };
  const point = { kind: "billboards", name: editable, id: `timed-${Date.now()}` } as const;
  const exclusions = [{ places: request.places, brand: request.brands[0], radiusM: 100 }];
  const query = searchQuery(toSearchUrl(request));
  const newLink = { label: SCRATCH_NAME, shows: { question } };

  async function awaitReview(): Promise<{ id: string }> {
    for (const signal = limitWait(); ; await setTimeout(100, undefined, { signal })) {
      const job = (await app.call("imports", {})).jobs.find(({ name }) => name === SCRATCH_NAME);
      if (job?.state === "review") return { id: job.id };
      if (job?.failure) throw new Error(job.failure.message);
    }
  }

  // The draft that `draftPlan` was timed on.
  const draft = once(() => app.call("draftPlan", { ...question, budget }, { signal: limitWait() }));
  const save = async (name: string): Promise<PlanRef> => app.call("savePlan", { name, source: await draft() });
  const [plan, otherPlan] = [once(() => save(`${SCRATCH_NAME} 1`)), once(() => save(`${SCRATCH_NAME} 2`))];
  const findBest = async (): Promise<BillboardKey> => (await app.rank(request)).billboards[0] as BillboardKey;
  const slots = once(async () => {
    const source = await draft();
    const { rows } = await app.call("placeRows", { source: { plan: source } });
    return rows.map(({ key: place, billboards: [drop] }) => ({ plan: source, place, drop }));
  });
  const swap = once(async () => {
    for (const slot of await slots()) {
      const add = (await app.call("alternatives", slot)).rows.find(({ obstacles }) => obstacles.length === 0);
      if (add) return { plan: slot.plan, drop: slot.drop, add };
    }
    throw new Error("The plan's first places allow no swap.");
  });
  const sides = once(async () => {
    const [us, them] = await app.call("matchValues", { of: question, column: "vendor" });
    return { us: { vendor: us?.value ?? "" }, them: { vendor: them?.value ?? "" } };
  });
  const planId = async (): Promise<{ id: string }> => ({ id: (await plan()).id });
  const link = once(() => app.call("createLink", newLink, { signal: limitWait() }));
  const token = async (): Promise<string> => (await link()).url.split("/").at(-1) ?? "";
  // A plan small enough to be reviewed, whatever the subject.
  const reviewed = once(async () => {
    const source = await app.call(
      "draftPlan",
      { ...question, budget: Math.min(budget, REVIEWED_BUDGET) },
      { signal: limitWait() },
    );
    return app.call("savePlan", { name: `${SCRATCH_NAME} review`, source });
  });
  const listToken = once(async () => {
    const { url } = await app.call("createLink", { label: SCRATCH_NAME, shows: { plan: await reviewed() } });
    return { token: url.split("/").at(-1) ?? "" };
  });
  const edition = async (): Promise<Record<"token" | "edition", string>> => ({
    ...(await listToken()),
    edition: (await app.call("linkReview", await listToken())).edition,
  });
  const upload = async (): Promise<string> =>
    (await app.call("upload", { name: "synthetic.csv" }, { file: file.content })).upload;

  return {
    datasets: {},
    brands: { places: request.places, text: request.brands[0]?.slice(0, 2) },
    findGroups: { places: request.places, text: request.brands[0]?.slice(0, 2) },
    localUnits: { billboards: request.billboards[0] ?? "" },
    search: request,
    rank: request,
    totals: question,
    matchValues: { of: question, column: "vendor" },
    placeValues: { of: question, column: "market" },
    nearby,
    datasetFormats: { billboards: inventory.name },
    nearbyValues: { of: nearby, column: "vendor" },
    gridPage: { source: { search: request }, sort: { column: "cpm" } },
    gridSubtotals: { source: { search: request }, by: "vendor" },
    gridSelection: { source: { search: request }, count: 500 },
    coverage: question,
    coverageCurve: question,
    versus: async () => ({ ...question, ...(await sides()) }),
    vendors: { billboards: request.billboards },
    mapVersus: async () => ({ question, block, ...(await sides()) }),
    coverageBreakdown: question,
    uncoveredPlaces: { question },
    excludedBillboards: { question: { ...question, exclusions } },
    billboardArea: question,
    mapExtent: question,
    mapPlaceExtent: question,
    mapInventory: mapRequests(question, block).inventory,
    mapMatches: mapRequests(question, block).matches,
    mapPlaces: mapRequests(question, block).places,
    mapUncovered: { question, block },
    mapSite: { question, at },
    labCell: { question, cell: latLngToCell(at.lat, at.lon, 7) },
    labFunnel: question,
    labGrid: question,
    labIndexes: { question, at },
    labInspect: { question, at },
    labWorst: question,
    presentAddress: { query },
    readPresentAddress: async () => ({
      query: (await app.open(`/present/open${query}`)).location?.split("?")[1] ?? "",
    }),
    export: { format: "csv", source: { search: request } },
    rows: inventory,
    rejects: inventory,
    datasetDependents: inventory,

    plan: { ...question, budget: 2 * budget },
    draftPlan: { ...question, budget },
    firstPlan: { ...question, budget: 4 * budget },
    clausePrices: async () => ({
      source: await app.call("draftPlan", { ...question, budget, most: 3 }, { signal: limitWait() }),
    }),
    planPage: async () => ({ source: await draft() }),
    planColumns: async () => ({ source: await draft() }),
    placeRows: { source: { search: request } },
    leftOut: { source: { search: request }, find: "12" },
    explainRank: async () => ({ search: request, billboard: await findBest() }),
    explainChoice: async () => ({ plan: await draft(), billboard: await findBest() }),
    async alternatives() {
      const [first] = await slots();
      if (!first) throw new Error("The plan has no place.");
      return first;
    },
    swap,
    planSummary: async () => ({ source: await draft(), units: "km" }),
    mapPlanMarks: async () => ({ source: await draft(), block }),
    mapPlan: async () => ({ source: await draft(), block }),
    download: async () => ({ format: "xlsx", source: { plan: await draft() } }),
    proposalFrames: { source: { search: request } },
    proposal: { source: { search: request } },
    branding: {},
    changeBranding: {},
    matchIds: async () => ({ question, text: (await app.rank(request)).billboards.map(({ id }) => id).join("\n") }),
    savePlan: async () => ({ name: SCRATCH_NAME, source: await draft() }),
    plans: {},
    presentablePlans: {},
    savedPlan: plan,
    planChanges: plan,
    planRevisions: planId,
    planDependents: planId,
    comparePlans: async () => ({ plans: [await plan(), await otherPlan()] }),
    linkPlan: listToken,
    linkReview: listToken,
    linkAreaMap: async () => ({ ...(await edition()), area: 0 }),
    linkDecide: async () => ({ ...(await edition()), by: SCRATCH_NAME, changes: [{ number: 1, verdict: "rejected" }] }),
    linkSubmit: async () => ({ ...(await edition()), by: SCRATCH_NAME, approvesRest: true }),
    planReviews: async () => ({ id: (await reviewed()).id }),
    reviseFromReview: reviewed,
    renamePlan: async () => ({ ...(await planId()), name: `${SCRATCH_NAME} 3` }),
    deletePlan: planId,

    createLink: newLink,
    links: {},
    linkSummary: async () => ({ token: await token() }),
    linkMap: async () => ({ token: await token(), block }),
    changeLink: async () => ({ id: (await link()).id, refresh: true }),
    revokeLink: async () => ({ id: (await link()).id }),

    addPoint: { kind: point.kind, name: point.name, point: { id: point.id, ...at, reach: 20_000, cost: 900 } },
    point,
    changePoint: { ...point, point: { cost: 750 } },
    removePoint: point,

    upload: { name: "synthetic.csv" },
    previewUpload: async () => ({ upload: await upload(), options: { kind: "billboards" } }),
    discardUpload: async () => ({ upload: await upload() }),
    import: scratch,
    remap: scratch,
    reopenDataset: scratch,
    startImport: async () => ({ upload: await upload(), options: scratch }),
    imports: {},
    countries: {},
    geocoder: {},
    addresses: scratch,
    confirmImport: awaitReview,
    cancelImport: async () => {
      await app.call("startImport", { upload: await upload(), options: scratch });
      return awaitReview();
    },
    changeDataset: { ...scratch, currency: "EUR" },
    deleteDataset: scratch,

    people: {},
    removePerson: { email: "nobody@example.com" },
    endSessions: { email: "nobody@example.com" },
    createToken: { name: point.id, access: "read-only" },
    tokens: {},
    revokeToken: async () => ({ id: (await app.call("tokens", {})).tokens[0]?.id ?? "" }),
    activity: { text: SCRATCH_NAME },
    activityCsv: {},
  };
}
