import { expect, onTestFinished, test } from "vitest";
import { startNodes } from "@/test-support/cluster";
import { importContent, importWorld, requestFor } from "@/test-support/fixtures";
import { connectTo, openDatabase } from "@/test-support/open-database";
import { answerRequest } from "@/test-support/oracle";
import { AWKWARD_SPOTS, syntheticWorld, toCsv } from "@/test-support/synthetic-points";
import { forgetAnswers } from "../../clickhouse/cached-query";
import { purge } from "../../records/sweep";
import { queryTotals, resolveScope } from "../../search";
import { listDatasets } from "../catalogue";
import { deleteDataset } from "../manage-dataset";
import { dropTreePart, listTreeParts } from "./open-tree";

const world = syntheticWorld(3, { Acme: AWKWARD_SPOTS.Trondheim }, { farthestM: 9000 });
// A filter and an exclusion add tables of flags to the tree.
const request = requestFor("tree", {
  filters: [{ column: "format", operator: "!=", value: "Poster" }],
  exclusions: [{ places: "tree", category: "Gym", radiusM: 60 }],
});
const { matches, covered } = answerRequest(world, request);

async function expectWalked() {
  forgetAnswers();
  expect(await queryTotals(await resolveScope(request), { force: { join: "tree" } })).toMatchObject({
    matched: matches.length,
    placesCovered: covered.size,
  });
}

const listTreeVersions = async () => [...new Set((await listTreeParts()).map(({ version }) => version))];

test("a tree and its flags answer again after ClickHouse is killed", async () => {
  const [node] = await startNodes(1, {});
  onTestFinished(() => node.kill());
  await connectTo(node.getUrl("nearboard"));
  await importWorld("tree", world);
  await expectWalked();
  await node.kill();
  await node.start();
  await expectWalked();
});

test("a tree that lacks any of its parts is built again", async () => {
  await openDatabase("lost_tree");
  await importWorld("tree", world);
  expect(await listTreeParts()).toEqual([]);
  await expectWalked();
  const parts = await listTreeParts();
  const listNames = (listed) => listed.map(({ name }) => name).sort();
  // Dictionaries are listed first, and tables last.
  for (const count of [1, parts.length - 1, parts.length]) {
    for (const part of parts.slice(0, count)) await dropTreePart(part);
    await expectWalked();
    expect(listNames(await listTreeParts())).toEqual(listNames(parts));
  }
});

test("a large import builds its tree, which goes when its version does, and no sooner", async () => {
  await openDatabase("swept_tree");
  const sweepLater = () => purge(Date.now() + 3_600_000);
  await importWorld("tree", world);
  await expectWalked();
  const [small] = await listTreeVersions();

  await importContent(
    "billboards",
    "tree",
    `${toCsv(world.billboards)}\n${"far,50.5,50.5,1,1,Poster\n".repeat(50_000)}`,
  );
  const large = (await listDatasets()).find(({ kind }) => kind === "billboards");
  expect((await listTreeVersions()).sort()).toEqual([small, large.version].sort());
  await sweepLater();
  expect(await listTreeVersions()).toEqual([large.version]);
  await expectWalked();

  await deleteDataset(large);
  await sweepLater();
  expect(await listTreeParts()).toEqual([]);
});
