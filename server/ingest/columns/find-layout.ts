import { parseAmount } from "@/lib/amount";
import { foldLabel } from "@/lib/fold-label";
import { listRoles, type ReadOptions, type Role } from "@/lib/import-options";
import { Refusal } from "@/lib/refusal";
import { type Row, toText } from "../table";
import { columnName, type Header } from "./find-header";
import { findPositions, oneCellSource, type PositionSource } from "./find-positions";
import { CURRENCY_WORD, HEADER_RULES, splitWords } from "./header-words";

export type NamedField = keyof typeof HEADER_RULES;

/** What each column of a file is. */
export interface Layout {
  header: Header;
  /** Empty when the file has no coordinates. */
  positions: PositionSource[];
  fields: Partial<Record<NamedField, number>>;
  currencyColumn: number | undefined;
  /** How a text file's bytes were read. */
  encoding?: string | undefined;
  /** The columns kept as they are. */
  extras: number[];
}

export function findLayout(header: Header, sample: Row[], { kind, map, order }: ReadOptions): Layout {
  const chosen = new Map<Role, number | undefined>();
  for (const [field, column] of Object.entries(map) as [Role, string | undefined][]) {
    if (column === undefined) continue;
    if (!listRoles(kind).includes(field))
      throw new Refusal(`--map: ${kind} have no ${field}. Their fields are ${listRoles(kind).join(", ")}.`);
    chosen.set(field, column === "" ? undefined : columnNamed(header, column, field));
  }
  const positions = (chosenPositions(chosen, header, sample) ?? findPositions(header, sample)).map(
    (source): PositionSource =>
      order && source.columns.length === 1 ? { ...source, order: "chosen", swapped: order === "lon-lat" } : source,
  );

  const taken = new Set([...(positions[0]?.columns ?? []), ...chosen.values()]);
  const fields: Layout["fields"] = {};
  for (const field of listRoles(kind).filter((name): name is NamedField => name in HEADER_RULES)) {
    const free = header.names
      .map((_, column) => column)
      .filter((column) => !taken.has(column) && !positions.some((source) => source.columns.includes(column)));
    const column = chosen.has(field)
      ? chosen.get(field)
      : header.written
        ? byHeader(field, free, header, sample)
        : byValues(field, free, sample);
    if (column === undefined) continue;
    fields[field] = column;
    taken.add(column);
  }
  const currencyColumn = header.names.findIndex((name) => CURRENCY_WORD.test(splitWords(name)));
  if (kind === "billboards" && fields.cost !== undefined) taken.add(currencyColumn);
  return {
    header,
    positions,
    fields,
    currencyColumn: currencyColumn < 0 ? undefined : currencyColumn,
    extras: header.names.map((_, column) => column).filter((column) => !taken.has(column)),
  };
}

function columnNamed({ names }: Header, wanted: string, field: Role): number {
  const column = [
    names.indexOf(wanted),
    names.findIndex((name) => foldLabel(name) === foldLabel(columnName(wanted))),
    /^\d+$/.test(wanted) && Number(wanted) <= names.length ? Number(wanted) - 1 : -1,
  ].find((index) => index >= 0);
  if (column === undefined)
    throw new Refusal(`--map ${field}: the file has no column "${wanted}". ${listColumns(names)}`);
  return column;
}

export function listColumns(names: string[]): string {
  return `Its columns are ${names
    .slice(0, 30)
    .map((name) => `"${name}"`)
    .join(", ")}${names.length > 30 ? " and more" : ""}.`;
}

function chosenPositions(
  chosen: Map<Role, number | undefined>,
  header: Header,
  sample: Row[],
): PositionSource[] | undefined {
  const point = chosen.get("point");
  if (point !== undefined) return [oneCellSource(point, header)];
  let [lat, lon] = [chosen.get("lat"), chosen.get("lon")];
  if (lat === undefined && lon === undefined) return undefined;
  if (lat === undefined || lon === undefined) {
    const given = lat ?? lon;
    const pairs = findPositions(header, sample).filter(({ columns }) => columns.length === 2);
    const partner = pairs
      .find(({ columns }) => columns.some((column) => column === given))
      ?.columns.find((column) => column !== given);
    lat ??= partner ?? pairs[0]?.columns[0];
    lon ??= partner ?? pairs[0]?.columns[1];
  }
  if (lat === undefined || lon === undefined) return [];
  return [lat === lon ? oneCellSource(lat, header) : { columns: [lat, lon], order: "chosen", swapped: false }];
}

/** The likeliest header whose column holds something of use; failing that, the likeliest header. */
function byHeader(field: NamedField, free: number[], header: Header, sample: Row[]): number | undefined {
  const { likely, never, doubtful } = HEADER_RULES[field];
  const words = header.names.map(splitWords);
  const allowed = free.filter((column) => !never?.test(words[column] ?? ""));
  const candidates = likely.flatMap((pattern) => allowed.filter((column) => pattern.test(words[column] ?? "")));
  const isDoubtful = (column: number): number => Number(doubtful?.test(words[column] ?? "") ?? false);
  candidates.sort((a, b) => isDoubtful(a) - isDoubtful(b));
  const isAmount = field === "reach" || field === "cost";
  const holdsValues = (column: number): boolean =>
    sample.some(({ cells }) =>
      isAmount ? (parseAmount(cells[column])?.point ?? 0) > 0 : toText(cells[column]) !== "",
    );
  return candidates.find(holdsValues) ?? candidates[0];
}

/** With no header, only the id (a leading column of distinct codes) and the cost (money) can be recognised. */
function byValues(field: NamedField, free: number[], sample: Row[]): number | undefined {
  if (field === "cost")
    return free.find(
      (column) => sample.filter(({ cells }) => parseAmount(cells[column])?.currency).length > sample.length / 2,
    );
  const codes = sample.map(({ cells }) => toText(cells[0]));
  return field === "id" && free[0] === 0 && new Set(codes).size === codes.length ? 0 : undefined;
}
