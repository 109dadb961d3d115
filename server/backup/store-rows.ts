import { withClient } from "../clickhouse/connect";
import { jsonRow } from "../clickhouse/json-row";
import { convertPlanBody } from "../clickhouse/migrations/old-store/convert-plan-body";
import { copyVersion } from "../clickhouse/migrations/old-store/copy-version";
import { RowWriter } from "../datasets/row-writer";
import { VERSIONED_TABLES } from "../datasets/stored-versions";
import type { PlanBody } from "../plan/plan-bodies";
import { BODIES } from "./backup-format";
import { type Batch, type Contents, parseRows, readBatches } from "./read-backup";
import type { Renumbering } from "./renumbering";

/** Writes a backup's rows and plan bodies under their new numbers, which no record names yet. */
export async function storeRows(path: string, contents: Contents, renumbering: Renumbering): Promise<void> {
  const { versions, bodies } = renumbering;
  const awaited = new Map(bodies);
  let current: { table: string; writer: RowWriter } | undefined;
  try {
    for await (const batch of readBatches(path)) {
      const isVersioned = VERSIONED_TABLES.includes(batch.table);
      const { table, columns } = isVersioned ? batch : BODIES;
      if (current?.table !== table) {
        await current?.writer.finish();
        current = { table, writer: new RowWriter(table, columns) };
      }
      if (isVersioned) {
        const rows = batch.lines.map((line): unknown[] => JSON.parse(line));
        for (const row of rows) row[0] = versions.get(Number(row[0]));
        await current.writer.write(rows);
        continue;
      }
      for await (const [id, body] of readBodies(batch, contents, versions)) {
        if (!awaited.delete(id)) continue;
        await current.writer.write([[bodies.get(id), jsonRow({ ...body, plan: renumbering.mapSnapshot(body.plan) })]]);
      }
    }
    await current?.writer.finish();
  } finally {
    await current?.writer.abandon();
  }
  for (const { from, to } of contents.copies)
    await withClient((client) => copyVersion(client, versions.get(from) as number, versions.get(to) as number));
}

async function* readBodies(
  batch: Batch,
  { saves, oldEdits }: Contents,
  versions: Map<number, number>,
): AsyncGenerator<[id: number, body: PlanBody]> {
  if (batch.table === BODIES.table)
    for (const { id, body } of parseRows<{ id: number; body: string }>(batch)) yield [id, JSON.parse(body)];
  if (batch.table !== "plans") return;
  const source = { edits: oldEdits, locate: (version: number) => versions.get(version) };
  for (const { save, plan } of parseRows<{ save: string; plan: string }>(batch)) {
    const revision = saves.get(save);
    if (revision)
      yield [revision.body, await withClient((client) => convertPlanBody(plan, revision, { ...source, client }))];
  }
}
