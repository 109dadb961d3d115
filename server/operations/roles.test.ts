import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CONTRACTS } from "@/lib/contracts";
import { scratchFile } from "@/test-support/fixtures";
import { startGeocoder } from "@/test-support/geocoder-server";
import { CSV, forbidChanges, HOST, makeInputs, OPEN } from "@/test-support/operation-inputs";
import { startOverture } from "@/test-support/overture-server";
import { paint, startPhotoServer } from "@/test-support/photo-server";
import { disconnect } from "../clickhouse/connect";
import { serverUrl } from "../clickhouse/server-address";
import { openInputFile } from "../ingest/input-file";
import { runOperation } from "./run-operation";

// Written out, so that a new operation, or a wider role, takes a change here too.
const list = (names) => names.trim().split(/\s+/);
const ADMIN = list("people changeRole removePerson endSessions tokens createToken revokeToken activity activityCsv");
const WRITES = list(`
  import remap changeDataset deleteDataset upload reopenDataset startImport confirmImport cancelImport discardUpload
  importOverture startOverture placeAddresses addPoint changePoint removePoint savePlan renamePlan reviseFromReview
  deletePlan changeBranding createLink changeLink revokeLink`);
const PRESENTER = list(`
  datasets brands findGroups localUnits vendors rank totals coverage coverageCurve coverageBreakdown uncoveredPlaces
  versus mapExtent mapPlaceExtent mapPlaces mapUncovered mapMatches mapVersus presentablePlans planSummary mapPlan
  presentAddress readPresentAddress links createLink changeLink revokeLink`);
const MAY = {
  presenter: (name) => OPEN.includes(name) || PRESENTER.includes(name),
  reader: (name) => ![...HOST, ...ADMIN, ...WRITES].includes(name),
  planner: (name) => ![...HOST, ...ADMIN].includes(name),
  admin: (name) => !HOST.includes(name),
};

let [servers, home] = [];
beforeAll(async () => {
  const photos = await startPhotoServer({ "/b.jpg": await paint(8, 8).jpeg().toBuffer() });
  servers = { photos, overture: await startOverture(), geocoder: await startGeocoder() };
  home = await serverUrl();
  Object.assign(process.env, {
    NEARBOARD_OVERTURE_URL: servers.overture.url,
    NEARBOARD_GEOCODER_URL: servers.geocoder.url,
    NEARBOARD_PRIVATE_PHOTOS: "127.0.0.1",
    NEARBOARD_OIDC_ISSUER: "http://127.0.0.1:1",
    NEARBOARD_OIDC_CLIENT_ID: "unused",
    NEARBOARD_OIDC_CLIENT_SECRET: "unused",
    NEARBOARD_ADMINS: "admin@example.com",
    NEARBOARD_PEOPLE: "example.com",
  });
});
afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())));

const callAs = (role) => (name, input) =>
  runOperation(name, input, {
    actor: { role, name: `${role}@example.com` },
    origin: "http://app",
    receiveFile: () => openInputFile(scratchFile(CSV)),
  });

describe.each(Object.keys(MAY))("as a %s", (role) => {
  const names = Object.keys(CONTRACTS);
  const call = callAs(role);
  let inputs;
  beforeAll(async () => {
    // Each role deletes things, and so has a database of its own.
    await disconnect();
    process.env.CLICKHOUSE_URL = String(new URL(`/nearboard_as_${role}`, home));
    ({ inputs } = await makeInputs(servers.photos, callAs("planner")));
    if (role !== "presenter") return;
    const { id } = await call("createLink", inputs.createLink);
    Object.assign(inputs, {
      rank: { ...inputs.rank, limit: 0 },
      mapMatches: { ...inputs.mapMatches, columns: [] },
      changeLink: { id, enabled: false },
      revokeLink: { id },
    });
  });

  test.each(names.filter((name) => !MAY[role](name)))("%s is refused, and changes nothing", async (name) => {
    await forbidChanges();
    await expect(call(name, inputs[name])).rejects.toMatchObject({ code: "forbidden" });
  });

  test.each(names.filter(MAY[role]))("%s works", async (name) => {
    const result = await call(name, inputs[name]);
    let text = JSON.stringify({ result }, (key, value) => (key === "chunks" ? undefined : value));
    for await (const chunk of result.chunks ?? []) text += chunk;
    expect(text).toContain("result");
    if (role === "presenter") expect(text).not.toMatch(/\b(98,?765|100,?000)\b/);
  });
});
