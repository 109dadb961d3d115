import { beforeAll, expect, test } from "vitest";
import { parseFilter } from "@/lib/filter";
import { nearbyRequestSchema } from "@/lib/nearby";
import { importContent, importWorld } from "@/test-support/fixtures";
import { distanceM, travel } from "@/test-support/oracle";
import { recordQueries } from "@/test-support/record-queries";
import { AWKWARD_SPOTS, seeded, syntheticWorld } from "@/test-support/synthetic-points";
import { withClient } from "../clickhouse/connect";
import { findDataset, readCatalogue } from "../datasets/catalogue";
import { changePoint, removePoint } from "../datasets/edit-point";
import { appendEntry } from "../records/append-entry";
import { readRecords } from "../records/read-records";
import { nearby } from "./nearby";
import { sendProbe } from "./send-probe";

const world = syntheticWorld(41, AWKWARD_SPOTS, { placesPerSpot: 12, billboardsPerPlace: 20, farthestM: 3000 });
const random = seeded(42);
const pick = (values) => values[Math.floor(random() * values.length)];

beforeAll(async () => {
  await importWorld("probed", world);
  const [removed, moved] = [world.billboards.shift(), world.billboards[30]];
  await removePoint({ kind: "billboards", name: "probed", id: removed.id });
  const point = travel(moved, 10, 70);
  await changePoint({ kind: "billboards", name: "probed", id: moved.id, point });
  Object.assign(moved, point);
});

const ask = (more) => nearby(nearbyRequestSchema.parse({ kind: "billboards", name: "probed", ...more }));

/** Some row lies just inside the rim, where a ring that is too narrow would lose it. */
function makeProbe(kind, radii, filtered) {
  const radiusM = pick(radii);
  const at = travel(pick(world[kind]), 360 * random(), radiusM - 0.01);
  // Positions are stored to a fraction of a millimetre, so a row on the very rim may go either way.
  const isOnRim = (row) => Math.abs(row.lat - at.lat) < 0.1 && Math.abs(distanceM(row, at) - radiusM) < 0.0005;
  if (world[kind].some(isOnRim)) return makeProbe(kind, radii, filtered);
  const narrowing = kind === "places" ? { category: "CAFE" } : { filters: [parseFilter("format!=poster")] };
  return { kind, at, radiusM, limit: pick([0, 3, 100]), ...(filtered && narrowing) };
}

function bruteForce({ kind, at, radiusM, limit, category, filters }) {
  const inRange = world[kind]
    .filter((row) => Math.abs(row.lat - at.lat) < 0.1 && (!category || row.category === "Café"))
    .filter((row) => !filters || row.format !== "Poster")
    .map((row) => ({ row, metres: distanceM(row, at) }))
    .filter(({ metres }) => metres <= radiusM)
    .sort((a, b) => a.metres - b.metres || (a.row.id < b.row.id ? -1 : 1));
  const results = inRange.slice(0, limit).map(({ row: { id, lat, lon, format, brand, category }, metres }) => ({
    ...{ id, lat, lon, description: format ?? `${brand} · ${category}` },
    distanceM: expect.closeTo(metres, 3),
  }));
  return { matched: inRange.length, results };
}

const countWith = (queries, text) => queries.filter((query) => query.includes(text)).length;

test.each([
  ["billboards", "by cells", [50, 140, 330, 800, 2000], "intDiv"],
  ["billboards", "in a box", [2001, 4000], "BETWEEN"],
  ["places", "in a box", [50, 330, 2001], "BETWEEN"],
])("%s found alone, %s, equal brute force", async (kind, _, radii, mark) => {
  const probes = Array.from({ length: 20 }, (_, index) => makeProbe(kind, radii, index % 3 === 0));
  const queries = await recordQueries(async () => {
    for (const probe of probes) expect(await ask(probe)).toMatchObject(bruteForce(probe));
  });
  // A probe is repeated if another test has changed the records.
  expect(countWith(queries, mark)).toBeGreaterThanOrEqual(probes.length);
  expect(countWith(queries, mark)).toBe(countWith(queries, "chordM"));
});

test.each(["billboards", "places"])("%s asked for at once share queries, and equal brute force", async (kind) => {
  // Most of these are the widest that their rings hold.
  const radii = [50, 53, 133, 300, 331, 531, 937, 2000];
  const probes = Array.from({ length: 600 }, (_, index) => makeProbe(kind, radii, index % 3 === 0));
  let answers;
  const queries = await recordQueries(async () => {
    answers = await Promise.all(probes.map((probe) => ask(probe)));
  });
  for (const [index, probe] of probes.entries()) expect(answers[index]).toMatchObject(bruteForce(probe));
  expect(answers.filter(({ matched }) => matched > 0).length).toBeGreaterThan(450);
  expect(countWith(queries, "chordM")).toBeLessThan(probes.length / 5);
});

test("a caller who leaves fails alone", async () => {
  const probes = Array.from({ length: 6 }, () => makeProbe("billboards", [300]));
  const callers = probes.map(() => new AbortController());
  const target = { dataset: findDataset(await readCatalogue(), "billboards", "probed"), conditions: [] };
  const answers = probes.map((probe, index) =>
    sendProbe(target, probe, callers[index].signal).then(
      ({ matched }) => matched,
      ({ name }) => name,
    ),
  );
  // One while it waits, and one while the shared query runs.
  callers[1].abort();
  await answers[0];
  callers[2].abort();
  expect(await Promise.all(answers)).toMatchObject(
    probes.map((probe, index) => (callers[index].signal.aborted ? "AbortError" : bruteForce(probe).matched)),
  );
});

test("what another process has just changed shows at once", async () => {
  await importContent("billboards", "moving", "id,lat,lon\na,1.5,2.5\nb,1.5,2.5");
  const at = { lat: 1.5, lon: 2.5 };
  const findIds = async (name) => (await ask({ name, at, radiusM: 100 })).results.map(({ id }) => id);
  const { id, version } = findDataset(await readCatalogue(), "billboards", "moving");
  // Straight to the log, so that this process learns of it only by checking. Other tests write there too.
  const changeElsewhere = async (change) => {
    for (let isStored = false; !isStored; ) {
      const [number, writer] = [(await readRecords()).entry + 1, `elsewhere ${change.id}`];
      isStored = await withClient(async (client) => {
        await appendEntry(client, { number, writer, changes: [change] });
        const query = "SELECT 1 FROM records WHERE writer = {writer:String}";
        return (await (await client.query({ query, query_params: { writer } })).json()).rows > 0;
      });
    }
  };

  const edit = { version, revision: 1, id: 2 ** 31, adds: false, removes: 0 };
  await changeElsewhere({ kind: "edit", id: `${version}.1`, value: edit });
  // The repeat waits behind the guess, so both have been sent by the end.
  const queries = await recordQueries(async () => expect(await findIds("moving")).toEqual(["b"]));
  expect(countWith(queries, "chordM")).toBe(2);

  const renamed = { id, kind: "billboards", name: "moved", formerNames: [], version };
  await changeElsewhere({ kind: "dataset", id, value: renamed });
  expect(await findIds("moved")).toEqual(["b"]);
});
