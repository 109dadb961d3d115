import type { ClickHouseError } from "@clickhouse/client";
import PQueue from "p-queue";
import { DEMO_NAME } from "@/lib/dataset";
import type { DatasetKind } from "@/lib/dataset-kind";
import { Refusal } from "@/lib/refusal";
import { param, type Sql, sql, trusted } from "../clickhouse/sql";
import { execute, executeOnShards } from "../clickhouse/write";
import { listDatasets } from "../datasets/catalogue";
import { writeVersion } from "../datasets/write-version";
import type { DemoBatch } from "./demo-points";
import { DEMO_SCALES, type DemoScale } from "./demo-scales";
import { type StateShare, withDemoStates } from "./demo-states";
import { DEMO_OFFER_FIELDS, insertDemoBillboards } from "./insert-demo-billboards";
import { insertDemoPlaces } from "./insert-demo-places";

const BATCH_ROWS = 400_000;

export type DemoProgress = (kind: DatasetKind, done: number, total: number) => void;

/** Generates the synthetic billboards and places inside ClickHouse, replacing any earlier demo. */
export async function createDemo(scale: DemoScale, onProgress: DemoProgress): Promise<void> {
  if ((await listDatasets()).some((dataset) => dataset.name === DEMO_NAME && !dataset.synthetic)) {
    throw new Refusal(`An imported dataset is named "${DEMO_NAME}", and the demo would replace it.`);
  }
  const { billboards, places, brandDivisor } = DEMO_SCALES[scale];
  await generate("billboards", billboards, insertDemoBillboards, onProgress);
  await generate("places", places, (batch) => insertDemoPlaces(batch, brandDivisor), onProgress);
}

export function generate(
  kind: DatasetKind,
  total: number,
  insert: (batch: DemoBatch) => Sql,
  onProgress: DemoProgress,
  name = DEMO_NAME,
): Promise<void> {
  return writeVersion(kind, name, {}, (version) =>
    withDemoStates(async (statesTable, states) => {
      let done = 0;
      const today = new Date().toISOString().slice(0, 10);
      const queue = new PQueue({ concurrency: 2 });
      const jobs = batches(states, total).map((batch) => async () => {
        await execute(insert({ ...batch, version, statesTable, total, today }));
        done += batch.count;
        onProgress(kind, done, total);
      });
      await queue.addAll(jobs).finally(() => {
        queue.clear();
        return queue.onIdle();
      });
      await mergeParts(kind, version);
      const own =
        kind === "billboards"
          ? { currency: "USD", extraColumns: ["State"], offerFields: DEMO_OFFER_FIELDS }
          : { currency: "", extraColumns: [] };
      return { facts: { importedRows: total, rejected: 0, synthetic: true, source: "", ...own }, result: undefined };
    }),
  );
}

/** Left to the background, these merges would slow the first searches. */
async function mergeParts(kind: DatasetKind, version: number): Promise<void> {
  const partition = param("String", `${version}-0`);
  await executeOnShards(sql`OPTIMIZE TABLE ${trusted(kind)} PARTITION ID ${partition} FINAL`).catch((error) => {
    // Dropping any partition cancels the table's merges. The rows are whole, and the background merges them.
    if ((error as Partial<ClickHouseError>).type !== "ABORTED") throw error;
  });
}

function batches(states: StateShare[], total: number): Pick<DemoBatch, "state" | "first" | "count">[] {
  const planned = [];
  let [first, shareSoFar] = [0, 0];
  for (const { code, share } of states) {
    shareSoFar += share;
    const end = Math.round(shareSoFar * total);
    while (first < end) {
      const count = Math.min(BATCH_ROWS, end - first);
      planned.push({ state: code, first, count });
      first += count;
    }
  }
  return planned;
}
