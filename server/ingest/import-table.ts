import { isDeepStrictEqual } from "node:util";
import { counted } from "@/lib/format";
import type { ImportOptions } from "@/lib/import-options";
import { type ImportReport, MAX_LISTED_REJECTIONS } from "@/lib/import-report";
import { Refusal } from "@/lib/refusal";
import { selectFresh } from "../clickhouse/select";
import { param, sql, trusted } from "../clickhouse/sql";
import { RowWriter } from "../datasets/row-writer";
import { STORED_COLUMNS, storedValues } from "../datasets/stored-point";
import { dropVersion } from "../datasets/stored-versions";
import { fillVersion } from "../datasets/write-version";
import type { Staged } from "../records/record-types";
import type { Layout } from "./columns/find-layout";
import type { OpenSource } from "./open-source";
import { RowReader } from "./row-reader";
import { dataRows, settleReading, surveyTable } from "./survey-table";
import type { Table } from "./table";

export interface ImportControls {
  onProgress?: ((progress: number, imported: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

type Tally = Omit<ImportReport, "kind" | "name" | "repeatedIds" | keyof ReturnType<RowReader["summary"]>> & {
  extraColumns: Set<string>;
};

/** Stores a table's rows under a held version, ready to be published. */
export async function stageTable(
  { table, options: given, source }: OpenSource,
  name: string,
  version: number,
  controls: ImportControls,
): Promise<Staged> {
  const options = { ...given, name };
  const { kind } = options;
  const survey = await surveyTable(table, options);
  const { layout } = survey;
  let reader = new RowReader(layout, options, await settleReading(table, survey, options, controls.signal));

  const { publication, result } = await fillVersion(kind, version, controls.signal, async () => {
    let tally = await storeRows(table, layout, reader, version, options, controls);
    if (!isDeepStrictEqual(reader.settled(), reader.reading)) {
      // Rows past the sample showed that it had been misread.
      await dropVersion(version);
      reader = new RowReader(layout, options, reader.settled());
      tally = await storeRows(table, layout, reader, version, options, controls);
      reader.settled();
    }
    const { extraColumns, ...counts } = tally;
    const [firstRejection] = counts.rejections;
    if (counts.imported === 0) {
      throw new Refusal(
        `No row has usable coordinates (${counted(counts.rejected, "row")} rejected). Line ${firstRejection?.line}: ${firstRejection?.reason}.`,
      );
    }
    const summary = reader.summary();
    const { names } = layout.header;
    return {
      facts: {
        importedRows: counts.imported,
        rejected: counts.rejected,
        synthetic: false,
        currency: summary.currency,
        source,
        extraColumns: names.filter((header) => extraColumns.has(header)),
        blankColumns: names.filter(
          (header, column) => reader.keptColumns.includes(column) && !extraColumns.has(header),
        ),
        fieldHeaders: reader.fieldHeaders,
        factors: reader.factors,
      },
      habits: {
        decimal: options.decimal ?? (reader.reading.costMark === "comma" ? "comma" : undefined),
        dateOrder: options.dateOrder,
        datesAlike: [summary.columns.availableFrom, summary.columns.availableTo],
      },
      result: { kind, name, ...counts, repeatedIds: await countRepeatedIds(options, version), ...summary },
    };
  });
  return { publication, report: result };
}

async function storeRows(
  table: Table,
  layout: Layout,
  reader: RowReader,
  version: number,
  { kind }: ImportOptions,
  controls: ImportControls,
): Promise<Tally> {
  const tally: Tally = {
    imported: 0,
    rejected: 0,
    rejections: [],
    unknownReach: 0,
    unknownCost: 0,
    coarseCoordinates: 0,
    extraColumns: new Set(),
  };
  const points = new RowWriter(kind, STORED_COLUMNS[kind]);
  const rejects = new RowWriter("rejects", ["version", "line", "reason", "cells"]);
  try {
    for await (const { rows, progress } of dataRows(table, layout, controls.signal)) {
      const [kept, refused]: [unknown[][], unknown[][]] = [[], []];
      for (const row of rows) {
        const point = reader.read(row);
        if (typeof point === "string") {
          if (++tally.rejected <= MAX_LISTED_REJECTIONS) tally.rejections.push({ line: row.line, reason: point });
          refused.push([version, row.line, point, row.cells.map(String)]);
          continue;
        }
        kept.push(storedValues(kind, version, tally.imported++, point));
        if (kind === "billboards" && point.reach === null) tally.unknownReach++;
        if (kind === "billboards" && point.cost === null) tally.unknownCost++;
        if (isCoarse(point.lat) && isCoarse(point.lon)) tally.coarseCoordinates++;
        for (const header in point.extra) tally.extraColumns.add(header);
      }
      await points.write(kept);
      await rejects.write(refused);
      controls.onProgress?.(progress, tally.imported);
    }
    // Line 0 holds the header, for the download of the rejects.
    if (tally.rejected > 0) await rejects.write([[version, 0, "", layout.header.names]]);
    await points.finish();
    await rejects.finish();
    return tally;
  } finally {
    await Promise.all([points.abandon(), rejects.abandon()]);
  }
}

const isCoarse = (degrees: number): boolean => Math.round(degrees * 100) / 100 === degrees;

async function countRepeatedIds({ kind }: ImportOptions, version: number): Promise<number> {
  const [row] = await selectFresh<{ repeats: number }>(
    // Grouping can spill to disk, which a count of distinct values cannot.
    sql`SELECT sum(rows - 1) AS repeats FROM (SELECT count() AS rows FROM ${trusted(kind)} WHERE version = ${param("UInt64", version)} GROUP BY cityHash64(id))`,
    { lane: "heavy" },
  );
  return row?.repeats ?? 0;
}
