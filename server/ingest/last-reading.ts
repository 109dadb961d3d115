import { currencyIn } from "@/lib/currency";
import { distinctNames } from "@/lib/distinct-names";
import { isAmountField, listUsedFields } from "@/lib/fields";
import { countDays, type Period } from "@/lib/period";
import { selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import type { StoredDataset } from "../datasets/catalogue";
import { selectImported, selectVersions } from "../datasets/select-rows";
import type { Choices, StoredReading } from "../records/record-types";
import { namedHeader } from "./columns/find-header";
import { findLayout } from "./columns/find-layout";
import type { Row } from "./table";

const SCALES = [1, 1e3, 1e6];
const PERIODS: Period[] = ["week", "day", "month", "year"];
for (const unit of ["weeks", "months", "days"] as const)
  for (let count = 2; count < 100; count++) PERIODS.push(`${count}${unit}`);

function findPeriod(storedDays: number, factor = 1): Period {
  const fits = (period: Period): boolean =>
    SCALES.some((scale) => Math.abs((storedDays * scale) / countDays(period) / factor - 1) < 1e-9);
  return PERIODS.find(fits) ?? `${storedDays}days`;
}

/** How a dataset was read. For the demo and for older imports, which did not record it, this is worked out. */
export async function findLastReading(dataset: StoredDataset): Promise<StoredReading> {
  if (dataset.reading) return dataset.reading;
  const { kind, extraColumns, blankColumns = [], factors } = dataset;
  const kept = [...extraColumns, ...blankColumns];
  const [written, ...rejects] = await selectFresh<Row & { cells: string[] }>(
    sql`SELECT line, cells FROM rejects WHERE ${selectVersions([dataset])} ORDER BY line LIMIT 100`,
  );
  const columns = dataset.fieldHeaders ?? nameColumns(dataset, written?.cells ?? [], rejects);
  const periods = { reachPeriod: findPeriod(7, factors?.reach), costPeriod: findPeriod(28, factors?.cost) };
  // Nobody knows which of these the user chose, so all that could change a ranking or an id is taken for chosen.
  const { id, reach, cost, brand } = dataset.fieldHeaders ?? {};
  const choices: Choices = {
    map: { id, reach, cost },
    ...(reach && { reachPeriod: periods.reachPeriod }),
    ...(cost && { costPeriod: periods.costPeriod }),
  };
  if (kind === "places" && !brand) {
    const query = sql`SELECT if(min(brand) = max(brand), min(brand), '') AS shared FROM places WHERE ${selectImported(dataset.version)}`;
    choices.brand = (await selectFresh<{ shared: string }>(query))[0]?.shared || undefined;
  }
  const headers = [...new Set([...(written?.cells ?? []), ...Object.values(columns), ...kept])];
  const currency = currencyIn(cost ?? "")?.replace("$", dataset.currency) ?? dataset.currency;
  return { headers, columns, firstLine: 2, currency, choices, ...periods };
}

/**
 * For a dataset that does not know the headers of its fields. Its rejects may have kept them. An amount goes by its
 * field's name all the same, since it has been converted by a factor that nobody knows.
 */
function nameColumns(dataset: StoredDataset, written: string[], rejects: Row[]): Record<string, string> {
  const { kind, extraColumns } = dataset;
  const layout = written.length > 0 ? findLayout(namedHeader(written), rejects, { kind, map: {} }) : undefined;
  const findUsed = (column = -1): string | undefined =>
    extraColumns.includes(written[column] ?? "") ? undefined : written[column];
  const [first, second] = layout?.positions[0]?.columns.map((column) => findUsed(column)) ?? [];
  const isOneCell = first && layout?.positions[0]?.columns.length === 1;
  const known: Record<string, string | undefined> = isOneCell ? { point: first } : { lat: first, lon: second };
  for (const field of listUsedFields(kind, [dataset]))
    known[field] = isAmountField(field) ? undefined : findUsed(layout?.roles[field]?.[0]);
  const taken = [...extraColumns, ...Object.values(known).filter((header) => header !== undefined)];
  return Object.fromEntries(
    Object.entries(known).map(([role, header]) => [role, header ?? distinctNames([...taken, role]).at(-1) ?? role]),
  );
}
