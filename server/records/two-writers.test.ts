import { fork } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { pointSchema } from "@/lib/point";
import { bundle } from "@/scripts/bundle";
import { solveAndSave } from "@/test-support/changes";
import { importWorld, requestFor, searchIn, storedRows } from "@/test-support/fixtures";
import { openDatabase } from "@/test-support/open-database";
import { isExplained } from "@/test-support/store-model";
import { seeded, toCsv } from "@/test-support/synthetic-points";
import { disconnect } from "../clickhouse/connect";
import { selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { findDataset, listDatasets, readCatalogue } from "../datasets/catalogue";
import { selectImported } from "../datasets/select-rows";
import { storedVersions } from "../datasets/stored-versions";
import { listLinks, listPlanLinks } from "../links/client-links";
import { listPlans, listRevisions } from "../plan/saved-plans";
import { commit } from "./commit";
import { compactLog } from "./compact-log";
import { purge } from "./sweep";

const AT = { lat: 40.75, lon: -73.98 };
const [NAMES, IDS] = [
  ["a", "b", "c"],
  ["A", "B", "C"],
];

/** Few names, and one favourite each round, so that the two writers keep meeting. */
function randomChanges(random, state, source, serial) {
  const pick = (values) => values[Math.floor(random() * values.length)];
  const [favourite, plan, id] = [pick(state.datasets), pick(state.plans), pick(IDS)];
  const named = () => (favourite && random() < 0.8 ? pick([favourite.name, favourite.id]) : pick(NAMES));
  const onDataset = (type, more) => ({ type, input: { kind: "billboards", name: named(), ...more } });
  const anyId = () => (random() < 0.7 ? id : pick(IDS));
  const over = plan && { id: plan.id, revision: plan.names.length };
  const importing = () => {
    const rows = Object.fromEntries(IDS.slice(0, 2).map((each) => [each, { reach: null, cost: serial() }]));
    const csv = toCsv(Object.entries(rows).map(([each, { cost }]) => ({ id: each, ...AT, cost })));
    return { type: "import", input: { name: pick([favourite?.name ?? "a", ...NAMES]), rows, csv } };
  };
  const datasets = [
    importing,
    () => onDataset("changeDataset", { newName: pick(NAMES) }),
    () => onDataset("changeDataset", { currency: pick(["EUR", "GBP", "USD"]) }),
  ];
  const points = [
    () => onDataset("addPoint", { point: pointSchema.parse({ id: anyId(), ...AT, cost: serial() }) }),
    () => onDataset("changePoint", { id: anyId(), point: { [pick(["reach", "cost"])]: serial() } }),
    () => onDataset("removePoint", { id: anyId() }),
  ];
  const saving = (more) => ({ type: "savePlan", input: { name: `saved ${serial()}`, source, ...more } });
  const plans = [
    () => saving({ over }),
    () => saving({ over }),
    () => ({ type: "renamePlan", input: { id: plan.id, name: `renamed ${serial()}` } }),
    () => ({ type: "createLink", input: { label: `link ${serial()}`, units: "km", shows: { plan: over } } }),
    () => ({ type: "deletePlan", input: over }),
  ];
  const deleting = () => onDataset("deleteDataset");
  return favourite
    ? pick([points, points, [...datasets, ...points], [...datasets, deleting], plan ? [saving, ...plans] : [saving]])
    : [importing];
}

/** From the rows and the log themselves, as a process that has just started sees them. */
async function readState() {
  await disconnect();
  const state = { datasets: [], plans: [] };
  for (const { id, name, currency, rows: count } of (await listDatasets()).filter((each) => each.name !== "fixed")) {
    const rows = await storedRows("billboards", id);
    const byId = Object.fromEntries(rows.map(({ id: pointId, reach, cost }) => [pointId, { reach, cost }]));
    const { matched } = await searchIn("fixed", { billboards: [id], limit: 0 });
    expect([rows.length, Object.keys(byId).length, matched]).toEqual([count, count, count]);
    const { version } = findDataset(await readCatalogue(), "billboards", id);
    const imported = await selectFresh(sql`SELECT id, reach, cost FROM billboards WHERE ${selectImported(version)}`);
    const file = Object.fromEntries(imported.map(({ id: pointId, ...values }) => [pointId, values]));
    state.datasets.push({ id, name, currency, rows: byId, file });
  }
  for (const { id } of (await listPlans()).filter(({ name }) => name !== "fixed")) {
    const names = (await listRevisions(id)).map(({ name }) => name).reverse();
    state.plans.push({ id, names, links: (await listPlanLinks(id)).map(({ label }) => label) });
  }
  expect(await listLinks()).toHaveLength(state.plans.flatMap(({ links }) => links).length);
  return state;
}

/** A real process, started again after each death. */
function startWriter(script) {
  let child;
  onTestFinished(() => void child?.kill());
  return {
    async start() {
      if (child?.connected) return;
      child = fork(script, { execArgv: [] });
      await once(child, "message");
    },
    async call(change) {
      const answered = new AbortController();
      child.send(change);
      const reply = once(child, "message", answered).then(([message]) => message);
      const death = once(child, "close", answered).then(() => ({ outcome: "killed" }));
      return Promise.race([reply, death]).finally(() => answered.abort());
    },
  };
}

const SEED = Number(process.env.NEARBOARD_SEED ?? 13);
const ROUNDS = Number(process.env.NEARBOARD_ROUNDS ?? 50);

test("two processes that change things at once, and are killed, always leave a state that some order explains", {
  timeout: 3_600_000,
}, async () => {
  await bundle({ "test-writer": "test-support/writer-process.ts" }, ["next", "ffi-rs", "highs"]);
  await openDatabase("two_writers");
  await importWorld("fixed", { billboards: [{ id: "b", ...AT, cost: 1 }], places: [{ id: "p", ...AT }] });
  const source = { saved: (await solveAndSave("fixed", { ...requestFor("fixed"), budget: 9 })).id };
  const writers = [0, 1].map(() => startWriter("dist/test-writer.js"));
  const seen = new Set();
  let [state, clock, counter] = [{ datasets: [], plans: [] }, 0, 0];

  for (let round = 0; round < ROUNDS; round++) {
    const random = seeded(1000 * SEED + round);
    const kinds = randomChanges(random, state, source, () => ++counter);
    const death = () => ({ writesLeft: Math.floor(20 * random()), delayMs: Math.floor(30 * random() ** 2) });
    const scripts = writers.map(() =>
      Array.from({ length: 3 }, () => ({
        ...kinds[Math.floor(random() * kinds.length)](),
        kill: random() < 0.1 ? death() : undefined,
      })),
    );
    await Promise.all(writers.map((writer) => writer.start()));
    const calls = [];
    const run = async (writer, index) => {
      for (const change of scripts[index]) {
        const began = ++clock;
        const reply = await writer.call(change);
        // A killed process's last write may still be on its way.
        calls.push({ ...change, ...reply, began, ended: reply.outcome === "killed" ? 1e9 : ++clock });
        if (reply.outcome === "killed") return;
      }
    };
    // The log is cleared out under their feet too.
    await Promise.all([...writers.map(run), round % 3 === 0 && purge().then(() => compactLog(Date.now(), 0))]);
    // After this entry, no write of a dead process can win.
    await commit((_, write) => write.put("presentation", "fence", { query: "", expiresAt: 0 }));

    const after = await readState();
    expect(calls.filter(({ outcome }) => outcome === "crashed")).toEqual([]);
    expect(isExplained(state, calls, after), JSON.stringify({ round, state, calls, after })).toBe(true);
    for (const { type, outcome } of calls) seen.add(outcome).add(`${type} ${outcome}`);
    state = after;
  }

  const wanted = [
    "import",
    "changeDataset",
    "deleteDataset",
    "addPoint",
    "changePoint",
    "removePoint",
    "savePlan",
    "deletePlan",
  ];
  expect([...seen]).toEqual(expect.arrayContaining(["killed", "refused", ...wanted.map((type) => `${type} done`)]));
  // Once every grace period and heartbeat is over, nothing is left of what was killed, replaced or deleted.
  await purge(Date.now() + 3_600_000);
  const catalogue = await readCatalogue();
  expect(catalogue.filter(({ current }) => !current)).toEqual([]);
  expect(new Set(await storedVersions())).toEqual(new Set(catalogue.map(({ version }) => version)));
});
