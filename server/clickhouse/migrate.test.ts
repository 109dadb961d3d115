import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import { commandJson } from "@/test-support/command";
import { importContent, requestFor, scratchFolder, searchIn, storedRows } from "@/test-support/fixtures";
import { connectTo, openDatabase } from "@/test-support/open-database";
import {
  expectLinkAsReleased,
  expectLinkClosed,
  expectStoredHistory,
  expectStoredWork,
  importedAt,
  storedStatements,
  tokens,
} from "@/test-support/stored/stored-work";
import { isCatalogueUnused, listDatasets } from "../datasets/catalogue";
import { changeDataset, deleteDataset } from "../datasets/manage-dataset";
import { listLinks } from "../links/client-links";
import { linkSummary } from "../links/link-content";
import { loadPlan } from "../plan/load-plan";
import { listPlans } from "../plan/saved-plans";
import { readPresentAddress } from "../present/presentations";
import { purge } from "../records/sweep";
import { sha256 } from "../sha256";
import { migrate } from "./migrate";
import { presentationsSchema } from "./migrations/004-presentations";
import { recordsSchema } from "./migrations/005-records";
import { selectFresh } from "./select";
import { clientFor, getDatabaseName, serverUrl } from "./server-address";
import { connectionSettings } from "./settings";
import { sql } from "./sql";

const [SMALL, HISTORY] = ["schema-3", "schema-3-history"].map(storedStatements);
const LATER = () => Date.now() + 3_600_000;

const listOldTables = () =>
  selectFresh(sql`
    SELECT name FROM system.tables
    WHERE database = currentDatabase() AND name IN ('catalogue', 'edits', 'plans', 'links', 'presentations', 'leases')`);

test("data stored at schema 3 opens whole", async () => {
  await openDatabase("stored", SMALL);
  await expectStoredWork();
  expect(await selectFresh(sql`SELECT DISTINCT entry FROM records`)).toEqual([{ entry: 1 }]);
  expect(await listOldTables()).toEqual([]);
});

test("a new database gets no entry", async () => {
  await openDatabase("empty");
  expect([await selectFresh(sql`SELECT 1 FROM records`), await listOldTables()]).toEqual([[], []]);
  expect(await isCatalogueUnused()).toBe(true);
});

test("renames from before the upgrade are followed, and keep the dates of import", async () => {
  await openDatabase("history", HISTORY);
  await expectStoredHistory();
  const datasets = Object.fromEntries((await listDatasets()).map((dataset) => [dataset.name, dataset]));
  expect(datasets).toMatchObject({
    "north 2027": { formerNames: ["north"], publishedAt: importedAt.north },
    // The release showed the second after, when its currency was changed.
    south: { formerNames: [], publishedAt: "2027-01-02T07:15:50Z" },
    stores: { formerNames: [], publishedAt: importedAt.shops },
    pilot: { publishedAt: importedAt.pilot },
  });
  await expectLinkAsReleased("beforeRename");
  expect((await listPlans())[1].datasets).toContainEqual({ kind: "places", name: "pilot", id: datasets.pilot.id });
});

test("old links show the same after a rename, a new import and a sweep", async () => {
  await openDatabase("links", HISTORY);
  await changeDataset({ kind: "places", name: "stores", newName: "outlets" });
  await changeDataset({ kind: "billboards", name: "south", newName: "east" });
  for (const name of ["outlets", "gone"])
    await importContent("places", name, "id,brand,category,lat,lon\nsecret,Café,Coffee,48.8,2.3001\n");
  await purge(LATER());
  await expectLinkAsReleased("coverage");
  await expectLinkClosed(tokens.deletedPlaces);

  await importContent("billboards", "north 2027", "id,lat,lon\nnew,10,10\n");
  await deleteDataset({ kind: "places", name: "outlets" });
  await purge(LATER());
  await expectLinkAsReleased("plan");
});

const republish = (kind, name, seconds, changes) => `
  INSERT INTO catalogue SELECT * REPLACE (published_at + ${seconds} AS published_at, ${changes})
  FROM (SELECT * FROM catalogue WHERE kind = '${kind}' AND name = '${name}' ORDER BY published_at LIMIT 1)`;

/** What two renames of the places at once left: "left" and "right" on one version. */
const TWO_NAMES = [
  republish("places", "kept", 1, "0 AS version"),
  republish("places", "kept", 1, "'left' AS name"),
  republish("places", "kept", 2, "0 AS version"),
  republish("places", "kept", 2, "'right' AS name"),
];

test.each([
  ["left", "right"],
  ["right", "left"],
])("of two names on one version, deleting %s leaves %s whole", async (deleted, kept) => {
  await openDatabase(`twins_${deleted}`, [...SMALL, ...TWO_NAMES]);
  await deleteDataset({ kind: "places", name: deleted });
  await purge(LATER());
  expect(await searchIn("kept", { places: kept, brands: ["café"] })).toMatchObject({ places: 2, placesCovered: 1 });
  expect(await selectFresh(sql`SELECT count() AS rows FROM places`)).toEqual([{ rows: 2 }]);
});

const PLACES = 131118936591142;

/** An edit of the places as the release stored it. */
const oldEdit = (revision, id, removes, lat) => [
  ...(lat
    ? [
        `INSERT INTO places (version, key, id, lat, lon, brand, brand_key) VALUES (${PLACES}, ${id}, 'p1', ${lat}, 2.353, 'Café', 'cafe')`,
        `INSERT INTO place_groups VALUES (${PLACES}, ${id}, 'cafe', '', 'Café', '', 1)`,
      ]
    : []),
  `INSERT INTO place_groups VALUES (${PLACES}, ${id}, 'cafe', '', 'Café', '', -1)`,
  `INSERT INTO edits VALUES (${PLACES}, ${revision}, ${id}, ${!!lat}, ${removes})`,
];

test.each([
  ["neither", [], [48.8571, 48.8572]],
  ["the first", oldEdit(5, 3e9 + 5, 3e9 + 1), [48.8572]],
  ["the second", oldEdit(5, 3e9 + 5, 3e9 + 2), [48.8571]],
])("two moves and two removals at once leave one place, where %s copy was removed later", async (name, later, lats) => {
  const [moves, removals] = [
    [...oldEdit(1, 3e9 + 1, 0, 48.8571), ...oldEdit(1, 3e9 + 2, 0, 48.8572)],
    [...oldEdit(3, 3e9 + 3, 1), ...oldEdit(3, 3e9 + 4, 1)],
  ];
  await openDatabase(`edits_${name.replace(" ", "_")}`, [...SMALL, ...moves, ...removals, ...later]);
  expect(await storedRows("places", "kept")).toMatchObject([{ lat: expect.toBeOneOf(lats) }]);
  expect((await listDatasets()).find(({ kind }) => kind === "places")).toMatchObject({ rows: 1, revision: 2 });
  expect(await searchIn("kept")).toMatchObject({ places: 1, placesCovered: 1 });
});

const saveAgain = (changes) =>
  `INSERT INTO plans SELECT * REPLACE (generateUUIDv4() AS save, ${changes}) FROM (SELECT * FROM plans ORDER BY saved_at LIMIT 1)`;

test("a save that lost a race is left out, and a plan's rename leaves its link up to date", async () => {
  await openDatabase("saves", [
    ...SMALL,
    saveAgain("2 AS revision, saved_at + 1 AS saved_at, 'Renamed' AS name"),
    saveAgain("2 AS revision, saved_at + 2 AS saved_at, true AS deleted"),
  ]);
  expect(await listPlans()).toMatchObject([{ name: "Renamed", revision: 2, savedAt: "2027-01-01T02:18:12Z" }]);
  expect(await listLinks()).toMatchObject([{ enabled: true, outdated: false, createdAt: "2027-01-01T02:18:11Z" }]);
});

test("a store that was emptied is not taken for a new one, and its plan still opens", async () => {
  const deletions = ["billboards", "places"].map((kind) => republish(kind, "kept", 1, "0 AS version"));
  await openDatabase("emptied", [...SMALL, ...deletions]);
  expect([await listDatasets(), await isCatalogueUnused()]).toEqual([[], false]);
  await purge(LATER());
  expect(await loadPlan({ saved: (await listPlans())[0].id })).toMatchObject({ covered: [{ key: 0, id: "p1" }] });
});

test("a bound of 1.250 in an old link stays the fraction that it was", async () => {
  const question = requestFor("kept", { filters: [{ column: "reach", operator: ">=", value: "1.250" }] });
  const view = JSON.stringify({ units: "km", shows: { question } });
  await openDatabase("bound", [...SMALL, `INSERT INTO links (id, view) VALUES ('${sha256("token")}', '${view}')`]);
  expect((await linkSummary({ token: "token" })).pitch.support).toContain("2 billboards");
});

test("Present's addresses from schema 4 still open", async () => {
  await openDatabase("schema_4", [
    ...SMALL,
    ...presentationsSchema,
    "INSERT INTO presentations VALUES ('abc', 'places=kept')",
    "INSERT INTO migrations (number) VALUES (4)",
  ]);
  await purge(LATER());
  expect(await readPresentAddress(new URLSearchParams("search=abc"))).toEqual({ hidden: "places=kept" });
});

/** Migrates on a client of its own. `interrupt` runs before its nth call of those methods; false if it made fewer. */
async function migrateInterrupted(methods, n, interrupt) {
  const url = await serverUrl();
  const client = clientFor(url, { database: getDatabaseName(url), clickhouse_settings: connectionSettings() });
  let calls = 0;
  for (const method of methods) {
    const real = client[method].bind(client);
    vi.spyOn(client, method).mockImplementation(async (call) => {
      if (calls++ === n) await interrupt();
      return real(call);
    });
  }
  await migrate(client).finally(() => client.close());
  return calls > n;
}

async function expectMigratedOnce() {
  await purge(LATER());
  expect((await listDatasets()).map(({ name }) => name).sort()).toEqual(["kept", "left", "right"]);
  for (const places of ["left", "right"])
    expect(await searchIn("kept", { places })).toMatchObject({ matched: 2, places: 2, placesCovered: 1 });
  expect(await selectFresh(sql`SELECT count() AS rows FROM places`)).toEqual([{ rows: 4 }]);
  expect(await selectFresh(sql`SELECT count() AS rows FROM records WHERE kind = 'dataset'`)).toEqual([{ rows: 3 }]);
  const bodies = await selectFresh(sql`SELECT DISTINCT body FROM plan_bodies`);
  expect(bodies.map(({ body }) => JSON.parse(body).covered)).toMatchObject([[{ key: 0, id: "p1" }]]);
  expect([(await listLinks()).length, await listOldTables()]).toEqual([1, []]);
}

const WRITES = ["command", "exec", "insert"];

test("a migration that is killed at any write can be run again", { timeout: 600_000 }, async () => {
  const death = new Error("killed");
  let writes = 0;
  for (let hasDied = true; hasDied; writes++) {
    await openDatabase(`killed_${writes}`, [...SMALL, ...TWO_NAMES]);
    hasDied = await migrateInterrupted(WRITES, writes, () => Promise.reject(death)).catch(
      (error) => error === death || Promise.reject(error),
    );
    await expectMigratedOnce();
  }
  expect(writes).toBeGreaterThan(15);
});

test("a migration that another overtakes at any step ends well, and changes nothing", {
  timeout: 600_000,
}, async () => {
  let steps = 0;
  for (let wasOvertaken = true; wasOvertaken; steps++) {
    await openDatabase(`overtaken_${steps}`, [...SMALL, ...TWO_NAMES]);
    wasOvertaken = await migrateInterrupted([...WRITES, "query"], steps, () => purge(LATER()));
    await expectMigratedOnce();
  }
  expect(steps).toBeGreaterThan(25);
});

test("a token that a crash used up does not cost the data", async () => {
  await openDatabase("spent_token", [
    ...SMALL,
    recordsSchema[0],
    "INSERT INTO records (entry) SELECT 0 SETTINGS insert_deduplication_token = '1.0', deduplicate_insert_select = 'force_enable'",
  ]);
  await expectStoredWork();
});

test("three commands that start at once all open the old data", async () => {
  await openDatabase("at_once", HISTORY);
  const saved = await Promise.all([1, 2, 3].map(() => commandJson(["backup", `${scratchFolder()}/x`])));
  expect(saved).toEqual(Array(3).fill({ datasets: 6 }));
  await expectStoredHistory();
  expect(await selectFresh(sql`SELECT count() AS rows FROM records WHERE kind = 'dataset'`)).toEqual([{ rows: 6 }]);
});

test("data on two shards is upgraded, and so are the nodes", async () => {
  const home = new URL("/nearboard_upgraded", process.env.TEST_CLUSTER_URL);
  const system = clientFor(home, { database: "system" });
  const ports = await system.query({
    query: "SELECT getServerPort('http_port') AS port FROM clusterAllReplicas('pair', system.one)",
    format: "JSONEachRow",
  });
  const nodes = (await ports.json()).map(({ port }) => Object.assign(new URL(home), { port }));
  await system.close();
  async function create(url, database, statements) {
    const settings = { date_time_input_format: "best_effort", distributed_foreground_insert: 1 };
    const [admin, own] = ["system", database].map((name) =>
      clientFor(url, { database: name, clickhouse_settings: settings }),
    );
    await admin.command({ query: `CREATE DATABASE ${database}` });
    for (const query of statements) await own.command({ query });
    await Promise.all([admin.close(), own.close()]);
  }
  const distribute = (statement) =>
    statement.replace(
      /^CREATE TABLE (billboards|places)\n.*/s,
      "CREATE TABLE $1 AS nearboard_upgraded_shard.$1 ENGINE = Distributed('pair', 'nearboard_upgraded_shard', '$1', intHash32(key))",
    );
  const tables = HISTORY.filter((statement) => !/^INSERT INTO (?!migrations)/.test(statement));
  const identity = randomUUID();
  const owner = [
    "CREATE TABLE shard_owner (id String) ENGINE = MergeTree ORDER BY id",
    `INSERT INTO shard_owner VALUES ('${identity}')`,
  ];
  for (const node of nodes) await create(node, "nearboard_upgraded_shard", [...tables, ...owner]);
  await create(home, "nearboard_upgraded", [
    ...HISTORY.map(distribute).map((each) => each.replace("CREATE TABLE migrations", `$& UUID '${identity}'`)),
    republish("places", "stores", 1, "'twin' AS name"),
  ]);

  vi.stubEnv("CLICKHOUSE_CLUSTER", "pair");
  onTestFinished(() => void vi.unstubAllEnvs());
  await connectTo(home);
  expect(await storedRows("places", "twin")).toEqual(await storedRows("places", "stores"));
  await deleteDataset({ kind: "places", name: "twin" });
  await purge(LATER());
  await expectStoredHistory();
  const left = sql`SELECT name FROM clusterAllReplicas('pair', system.tables) WHERE database = 'nearboard_upgraded_shard' AND name IN ('catalogue', 'records')`;
  expect(await selectFresh(left)).toEqual([{ name: "records" }, { name: "records" }]);
});
