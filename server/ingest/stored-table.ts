import { type Field, isAmountField } from "@/lib/fields";
import { ASKED_COLUMN, FOUND_COLUMN, MOVED, QUALITIES, QUALITY_COLUMN } from "@/lib/geocoding";
import { POSITION_ROLES } from "@/lib/import-options";
import type { Point } from "@/lib/point";
import { Refusal } from "@/lib/refusal";
import { jsonParam } from "../clickhouse/json-param";
import { selectFresh, streamRecords } from "../clickhouse/select";
import { param, sql, trusted } from "../clickhouse/sql";
import type { StoredDataset } from "../datasets/catalogue";
import { findLastId, isMadeUpId, NEW_ID_PREFIX } from "../datasets/replace/id-numbers";
import { listHandEdits } from "../datasets/replace/list-hand-edits";
import { requireAllRows } from "../datasets/require-all-rows";
import { selectImported, selectVersions } from "../datasets/select-rows";
import { listPointColumns } from "../datasets/stored-point";
import { readRecords } from "../records/read-records";
import type { StoredReading } from "../records/record-types";
import { UNPLACED_REASON } from "./address-reader";
import { findNote } from "./choices";
import { HIDDEN_ROW_REASON } from "./remedies";
import { scaleAmount } from "./scale-amount";
import { type Cell, type Located, type Row, type RowBatch, type Table, toText } from "./table";

/** More than a survey reads, so that a preview never waits for the rest to be sorted. */
const FIRST_ROWS = 5000;
const BATCH_ROWS = 2500;

export interface StoredRow extends Row {
  /** Its id for as long as no other column is chosen for that. */
  storedId?: string | undefined;
}

/** A dataset's imported and rejected rows, as near to its file as they can be. Hand edits are left out. */
export async function storedTable(dataset: StoredDataset, reading: StoredReading): Promise<Table> {
  await requireAllRows([dataset]);
  const { kind, version } = dataset;
  const readers = reading.headers.map((header) => makeCellReader(dataset, reading, header));
  const isPosition = reading.headers.map((header) => POSITION_ROLES.some((role) => reading.columns[role] === header));
  // A backup leaves out the rows that edits hid, so there the edited rows stand in for them.
  const standIns = (await listHandEdits(dataset)).flatMap(({ isAdded, original, key }) =>
    isAdded || original ? [] : (key ?? []),
  );
  const lastId = dataset.hasAssignedIds || dataset.revision > 0 ? await findLastId(dataset) : undefined;
  // A cost in another currency was kept as text, perhaps without the cell that said which. XXX is ISO's "none".
  const foreign = reading.headers.map((header) => (header === reading.columns.cost ? "XXX" : undefined));
  const findCurrencies = ({ cost }: Point): Row["currencies"] =>
    cost === null && reading.choices.currency ? foreign : undefined;
  const parts = [
    sql`${selectImported(version)} AND key < ${param("UInt32", FIRST_ROWS)}`,
    sql`${selectImported(version)} AND key >= ${param("UInt32", FIRST_ROWS)}`,
    sql`${selectVersions([dataset])} AND key IN ${jsonParam("Array(UInt32)", standIns)}`,
  ];

  async function* read(): AsyncGenerator<RowBatch> {
    const rejects = readRejects(dataset, reading, lastId);
    let reject = (await rejects.next()).value;
    let [rows, line, done] = [[] as StoredRow[], reading.firstLine, 0];
    const takeBatch = (): RowBatch => {
      done += rows.length;
      return { rows: rows.splice(0), progress: Math.min(1, done / (dataset.importedRows + dataset.rejected)) };
    };
    async function* passRejects(isLast: boolean): AsyncGenerator<RowBatch> {
      for (; reject && (isLast || reject.line <= line); reject = (await rejects.next()).value) {
        line = Math.max(line, reject.line + 1);
        if (rows.push(reject) >= BATCH_ROWS) yield takeBatch();
      }
    }
    for (const part of parts) {
      const query = sql`SELECT ${trusted(listPointColumns(kind).join(", "))} FROM ${trusted(kind)} WHERE ${part} ORDER BY key`;
      for await (const points of streamRecords<Point>(query)) {
        for (const point of points) {
          if (reject && reject.line <= line) yield* passRejects(false);
          const lookedUp = dataset.addresses && readLookUp(point);
          rows.push({
            line: line++,
            cells: readers.map((readCell, column) => (lookedUp && isPosition[column] ? "" : readCell(point))),
            lookedUp,
            storedId: point.id,
            currencies: findCurrencies(point),
          });
        }
        yield takeBatch();
      }
    }
    yield* passRejects(true);
    // A sweep removes a version's record before its rows, so one that is still there has been read whole.
    if (!(await readRecords()).get("version", version))
      throw new Refusal(`"${dataset.name}" has been replaced or deleted since its columns were opened.`, "stale");
    yield { ...takeBatch(), progress: 1 };
  }
  return { headers: reading.headers, notes: reading.headers.map((header) => findNote(reading.notes, header)), read };
}

/** Undefined for a row whose position was in its file. */
function readLookUp({ lat, lon, extra }: Point): Located | undefined {
  const [written, asked] = [extra[QUALITY_COLUMN], extra[ASKED_COLUMN]];
  const quality = written === MOVED ? "placed" : QUALITIES.find((each) => each === written);
  return quality && asked ? { lat, lon, quality, asked, found: extra[FOUND_COLUMN] ?? "" } : undefined;
}

function makeCellReader(
  dataset: StoredDataset,
  { columns, currency, choices }: StoredReading,
  header: string,
): (point: Point) => Cell {
  const [role] = Object.entries(dataset.fieldHeaders ?? columns).find(([, named]) => named === header) ?? [];
  const factor = dataset.factors?.[role ?? ""] ?? 1;
  const readRole = (point: Point): Cell => {
    if (role === undefined) return "";
    if (role === "point") return `POINT (${point.lon.toFixed(20)} ${point.lat.toFixed(20)})`;
    if (role === "currency") return point.cost === null && choices.currency ? "" : currency;
    if (role === "id" && isMadeUpId(point.id)) return "";
    const value = point[role as Field] ?? "";
    if (!isAmountField(role) || typeof value !== "number") return value;
    const rounded = Number((value / factor).toPrecision(12));
    return scaleAmount(rounded, factor) === value ? rounded : value / factor;
  };
  return (point) => (Object.hasOwn(point.extra, header) ? (point.extra[header] ?? "") : readRole(point));
}

/** In pages, as a stream could lie idle for minutes between two rejects. */
async function* readRejects(
  dataset: StoredDataset,
  { headers, columns }: StoredReading,
  lastId: number | undefined,
): AsyncGenerator<StoredRow, undefined> {
  const idColumn = headers.indexOf(columns.id ?? "");
  for (let after = 0, isWhole = dataset.rejected === 0; !isWhole; ) {
    const page = await selectFresh<{ line: number; reason: string; cells: string[]; numbers: number[] }>(sql`
      SELECT line, reason, cells, numbers FROM rejects WHERE ${selectVersions([dataset])} AND line > ${param("UInt32", after)}
      ORDER BY line LIMIT ${param("UInt32", BATCH_ROWS)} WITH TIES`);
    for (const { line, reason, cells, numbers } of page) {
      const needsId = lastId !== undefined && toText(cells[idColumn]) === "";
      yield {
        line,
        cells: cells.map((cell, column) => (numbers.includes(column) ? Number(cell) : cell)),
        lookedUp: reason.startsWith(UNPLACED_REASON) ? reason : undefined,
        isHidden: reason === HIDDEN_ROW_REASON,
        storedId: needsId ? `${idColumn < 0 ? "" : NEW_ID_PREFIX}${lastId + line}` : undefined,
      };
      after = line;
    }
    isWhole = page.length < BATCH_ROWS;
  }
}
