import { parseAmount } from "@/lib/amount";
import { foldLabel } from "@/lib/fold-label";
import { POSITION_ROLES, type ReadOptions, SUM_SIGN } from "@/lib/import-options";
import type { ImportPreview } from "@/lib/import-preview";
import { makeMemoryKey } from "../datasets/remembered-readings";
import { readRecords } from "../records/read-records";
import type { Choices, StoredReading } from "../records/record-types";
import {
  addChoices,
  findHeaders,
  findNote,
  listMapped,
  nameNotes,
  PERIODS,
  pickDatasetChoices,
  withoutBlanks,
  yieldTo,
} from "./choices";
import { periodIn } from "./columns/header-units";
import { previewFile } from "./preview-file";
import { type Survey, surveyTable } from "./survey-table";
import { estimateBytes, isEmptyRow, type RowBatch, type Table } from "./table";

const TRIAL_ROWS = 500;
const TRIAL_BYTES = 5_000_000;
/** A trial scores the rows that it read, or one of these if it raised a question or failed. */
const [ASKS, FAILS] = [-1, -2];

type Trial = (choices: Choices) => Promise<ImportPreview>;

/** The earlier choices that fit this file: those made for its headers, and those of the dataset that it replaces. */
export async function recallChoices(
  whole: Table,
  request: ReadOptions,
  last: StoredReading | undefined,
): Promise<Choices> {
  const records = await readRecords();
  if (!last && records.all("reading").length === 0) return {};
  const table = await readStart(whole);
  const survey = await surveyTable(table, { ...request, map: {} });
  const { names, written } = survey.layout.header;
  const key = makeMemoryKey(request.kind, names);
  const memory = written ? records.get("reading", key) : undefined;
  const hasSameHeaders = last && makeMemoryKey(request.kind, last.headers) === key;
  if (!last && !memory) return {};
  const trial: Trial = (choices) => previewFile(table, addChoices(request, choices));

  const { decimal, dateOrder, order } = last?.choices ?? {};
  const own = withoutBlanks(hasSameHeaders ? { decimal, dateOrder, order } : {});
  const plain = (await trial({})).reading?.columns ?? {};
  const map = listMapped({
    ...memory?.choices.map,
    ...(written || hasSameHeaders ? withoutBlanks(last?.choices.map ?? {}) : {}),
  }).flatMap(([role, choice]) => {
    // "No column" was said of the columns that the file had then.
    const isNewColumn = choice === "" && !memory && !findHeaders(last?.headers ?? [], plain[role] ?? "");
    const headers = /^\d+$/.test(choice) && !names.includes(choice) ? undefined : findHeaders(names, choice);
    return headers && !isNewColumn ? [[role, headers.join(SUM_SIGN)]] : [];
  });
  const earlier = {
    ...memory?.choices,
    ...own,
    ...pickDatasetChoices(last?.choices ?? {}),
    reachPeriod: undefined,
    costPeriod: undefined,
  };
  const choices = await dropMisfits(yieldTo(request, { ...earlier, map: Object.fromEntries(map) }, names), trial);

  const read = await trial(choices);
  const columns = read.reading?.columns ?? {};
  if (isDisproved(choices.decimal, survey, [columns.reach, columns.cost])) choices.decimal = undefined;
  for (const [field, period] of PERIODS) {
    const header = columns[field];
    if (!header || request[period]) continue;
    const stated = periodIn(findNote(nameNotes(survey.layout.header), header));
    // A band or a column of periods that is new overrides the remembered period.
    const fits = (reading: typeof memory): boolean =>
      !!reading?.choices[period] &&
      foldLabel(reading.columns[field] ?? "") === foldLabel(header) &&
      (!stated || stated === periodIn(findNote(reading.notes, reading.columns[field]))) &&
      !columns[period] === !reading.columns[period];
    choices[period] = [last, memory].find(fits)?.choices[period];
  }
  if (last?.currency && request.currency === undefined && columns.cost) {
    const priced = await trial({ ...choices, currency: last.currency });
    const isAsked = read.obstacle?.ambiguity?.choices.some(({ options }) => options.currency === last.currency);
    const agrees = !read.obstacle && read.reading?.currency !== last.currency && countCosts(priced) >= countCosts(read);
    if (isAsked ? last.choices.currency : agrees) choices.currency = last.currency;
  }
  return withoutBlanks({ ...choices, map: listMapped(choices.map).length > 0 ? choices.map : undefined });
}

const countCosts = ({ points }: ImportPreview): number => points.filter(({ cost }) => cost !== null).length;

/** Leaves out each choice without which more of the file is read, such as a swap that the vendor has put right. */
async function dropMisfits(choices: Choices, trial: Trial): Promise<Choices> {
  const rate = async (each: Choices): Promise<number> => {
    const { obstacle, points } = await trial(each);
    return obstacle ? (obstacle.ambiguity ? ASKS : FAILS) : points.length;
  };
  const roles = listMapped(choices.map).map(([role]) => role);
  const groups = [
    roles.filter((role) => POSITION_ROLES.includes(role)),
    ...roles.filter((role) => !POSITION_ROLES.includes(role)).map((role) => [role]),
  ];
  let [best, bestRate] = [choices, await rate(choices)];
  const consider = async (other: Choices): Promise<void> => {
    const otherRate = await rate(other);
    if (otherRate > bestRate) [best, bestRate] = [other, otherRate];
  };
  if (choices.order) await consider({ ...best, order: undefined });
  for (const group of groups) {
    // Another column may rightly reject rows or raise a question, so it goes only if the file cannot be read with it.
    if (group.length === 0 || (group !== groups[0] && (bestRate > 0 || bestRate === ASKS))) continue;
    await consider({
      ...best,
      map: Object.fromEntries(listMapped(best.map).filter(([role]) => !group.includes(role))),
    });
  }
  return best;
}

function isDisproved(mark: Choices["decimal"], { layout, sample }: Survey, headers: (string | undefined)[]): boolean {
  const columns = headers.map((header) => layout.header.names.indexOf(header ?? ""));
  const proven = new Set(
    sample.flatMap(({ cells }) => columns.flatMap((column) => parseAmount(cells[column])?.proves ?? [])),
  );
  return !!mark && proven.size > 0 && !proven.has(mark);
}

/** Held in memory, to be read under several choices. */
async function readStart(table: Table): Promise<Table> {
  const start: RowBatch = { rows: [], progress: 1 };
  let bytes = 0;
  reading: for await (const { rows } of table.read()) {
    for (const row of rows) {
      if (isEmptyRow(row)) continue;
      bytes += estimateBytes(row);
      if (start.rows.push(row) >= TRIAL_ROWS || bytes > TRIAL_BYTES) break reading;
    }
  }
  return {
    ...table,
    async *read() {
      yield start;
    },
  };
}
