import { currencyIn } from "@/lib/currency";
import { distinctNames } from "@/lib/distinct-names";
import { FIELDS_BY_KIND } from "@/lib/fields";
import { countDays, type Period } from "@/lib/import-options";
import { selectFresh } from "../clickhouse/select";
import { sql, trusted } from "../clickhouse/sql";
import type { StoredDataset } from "../datasets/catalogue";
import { selectImported, selectVersions } from "../datasets/select-rows";
import type { Choices, StoredReading } from "../records/record-types";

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
  const roles = ["lat", "lon", ...FIELDS_BY_KIND[kind]];
  const names = distinctNames([...kept, ...roles]).slice(kept.length);
  const columns = dataset.fieldHeaders ?? Object.fromEntries(roles.map((role, index) => [role, names[index] ?? role]));
  const [written] = await selectFresh<{ cells: string[] }>(
    sql`SELECT cells FROM rejects WHERE ${selectVersions([dataset])} AND line = 0`,
  );
  const periods = { reachPeriod: findPeriod(7, factors?.reach), costPeriod: findPeriod(28, factors?.cost) };
  // Nobody knows which of these the user chose, so all that could change a ranking or an id is taken for chosen.
  const { id, reach, cost, brand } = dataset.fieldHeaders ?? {};
  const choices: Choices = {
    map: { id, reach, cost },
    ...(reach && { reachPeriod: periods.reachPeriod }),
    ...(cost && { costPeriod: periods.costPeriod }),
  };
  if (kind === "places" && dataset.fieldHeaders && !brand) {
    const query = sql`SELECT any(brand) AS brand FROM ${trusted(kind)} WHERE ${selectImported(dataset.version)}`;
    choices.brand = (await selectFresh<{ brand: string }>(query))[0]?.brand || undefined;
  }
  const headers = [...new Set([...(written?.cells ?? []), ...Object.values(columns), ...kept])];
  const currency = currencyIn(cost ?? "")?.replace("$", dataset.currency) ?? dataset.currency;
  return { headers, columns, firstLine: 2, currency, choices, ...periods };
}
