import { isDeepStrictEqual } from "node:util";
import type { DatasetKind } from "@/lib/dataset-kind";
import { counted } from "@/lib/format";
import { LOOKUP_COLUMNS } from "@/lib/geocoding";
import type { ReadingSummary } from "@/lib/import-report";
import { Refusal } from "@/lib/refusal";
import { selectFresh } from "../clickhouse/select";
import { param, sql, trusted } from "../clickhouse/sql";
import { makeMemoryKey } from "../datasets/remembered-readings";
import { dropVersion } from "../datasets/stored-versions";
import { fillVersion, type VersionFacts } from "../datasets/write-version";
import type { Staged } from "../records/record-types";
import { nameChoices, nameNotes } from "./choices";
import { namedHeader } from "./columns/find-header";
import { findLayout } from "./columns/find-layout";
import type { ImportControls } from "./import-controls";
import { lookUpTable } from "./look-up-table";
import type { OpenedSource } from "./opened-source";
import { RowReader } from "./row-reader";
import { storeRows, type Tally } from "./store-rows";
import { askToLookUp, dataRows, settleReading, surveyTable } from "./survey-table";

/** Stores a table's rows under a held version, ready to be published. */
export async function stageTable(
  opened: OpenedSource,
  name: string,
  version: number,
  controls: ImportControls,
): Promise<Staged> {
  const { table, options, stored, remembered, placements, isTrusted } = opened;
  const { kind } = options;
  const { signal, onProgress } = controls;
  const survey = isTrusted ? undefined : await surveyTable(table, options);
  const layout = survey?.layout ?? findLayout(namedHeader(table.headers ?? []), [], options);
  const headers = layout.header.names;
  const reading = survey && (await settleReading(table, survey, options, signal));
  const lookedUp =
    options.geocode && layout.address
      ? await lookUpTable(
          dataRows(table, layout, signal),
          new RowReader(layout, options, reading, { placements }),
          controls,
        )
      : undefined;
  const lookups = { placements, answers: lookedUp?.answers };
  let reader = new RowReader(layout, options, reading, lookups);
  const keepsIds = !!stored && [undefined, stored.reading.columns.id].includes(reader.summary().columns.id);
  const store = (): Promise<Tally> =>
    storeRows(dataRows(table, layout, signal), reader, { kind, version, headers, keepsIds, onProgress });

  const { publication, result } = await fillVersion(kind, version, signal, async () => {
    let tally = await store();
    if (survey && !isDeepStrictEqual(reader.settled(), reader.reading)) {
      // Rows past the sample showed that it had been misread.
      await dropVersion(version);
      reader = new RowReader(layout, options, reader.settled(), lookups);
      tally = await store();
      reader.settled();
    }
    const { extraColumns, offerFields, ...counts } = tally;
    const [firstRejection] = counts.rejections;
    if (reader.addresses?.wanted.size) throw new Refusal("The file changed while its addresses were looked up.");
    if (counts.imported === 0) {
      if (reader.addresses?.lastUnasked) throw askToLookUp();
      throw new Refusal(
        `No row has usable coordinates (${counted(counts.rejected, "row")} rejected). Line ${firstRejection?.line}: ${firstRejection?.reason}.`,
      );
    }
    const summary = reader.summary();
    const { columns, reachPeriod, costPeriod, currency } = summary;
    const choices = nameChoices(opened.choices ?? options, summary);
    const firstLine = survey?.sample[0]?.line ?? 1;
    const addresses = reader.addresses?.counts;
    const geocoding = addresses &&
      Object.values(addresses).some(Boolean) && { addresses, credit: lookedUp?.credit ?? stored?.dataset.credit };
    const facts: VersionFacts = {
      importedRows: counts.imported,
      rejected: counts.rejected,
      synthetic: false,
      currency,
      source: opened.source,
      extraColumns: [...new Set([...headers, ...LOOKUP_COLUMNS])].filter((header) => extraColumns.has(header)),
      blankColumns: headers.filter(
        (header, column) => reader.keptColumns.includes(column) && !extraColumns.has(header),
      ),
      fieldHeaders: reader.fieldHeaders,
      factors: reader.factors,
      offerFields,
      reading: {
        headers,
        notes: nameNotes(layout.header),
        firstLine,
        columns,
        reachPeriod,
        costPeriod,
        currency,
        choices,
      },
      ...inheritFacts(opened, summary, keepsIds),
      ...geocoding,
      ...(placements && { placements }),
    };
    const repeatedIds = await countRepeatedIds(kind, version);
    const habits = {
      decimal: options.decimal ?? (reader.reading.marks.cost === "comma" ? "comma" : undefined),
      dateOrder: options.dateOrder,
      datesAlike: [columns.availableFrom, columns.availableTo],
    };
    const reportedGeocoding = geocoding && {
      addresses: { ...geocoding.addresses, sent: lookedUp?.sent ?? 0 },
      credit: geocoding.credit,
    };
    return {
      facts,
      habits,
      result: { kind, name, ...counts, repeatedIds, ...summary, currency: facts.currency, ...reportedGeocoding },
    };
  });
  return {
    publication,
    report: { ...result, ...(remembered && { remembered: true, rememberedChoices: remembered }) },
    memoryKey: opened.remembers && layout.header.written ? makeMemoryKey(kind, headers) : undefined,
    remaps: stored && { datasetId: stored.dataset.id, version: stored.dataset.version, keepsIds },
  };
}

/** What mapping a dataset again leaves as it is. Its currency may have been corrected since its import. */
function inheritFacts(
  { stored }: OpenedSource,
  { currency }: ReadingSummary,
  keepsIds: boolean,
): Partial<VersionFacts> {
  if (!stored) return {};
  const { dataset, reading } = stored;
  return {
    synthetic: dataset.synthetic,
    ...(dataset.overture && { overture: dataset.overture, credit: dataset.credit }),
    ...(stored.keepsCurrency && (currency === "" || currency === reading.currency) && { currency: dataset.currency }),
    ...(keepsIds && { hasAssignedIds: dataset.hasAssignedIds, counterColumn: dataset.counterColumn }),
  };
}

async function countRepeatedIds(kind: DatasetKind, version: number): Promise<number> {
  const [row] = await selectFresh<{ repeats: number }>(
    // Grouping can spill to disk, which a count of distinct values cannot.
    sql`SELECT sum(rows - 1) AS repeats FROM (SELECT count() AS rows FROM ${trusted(kind)} WHERE version = ${param("UInt64", version)} GROUP BY cityHash64(id))`,
    { lane: "heavy" },
  );
  return row?.repeats ?? 0;
}
