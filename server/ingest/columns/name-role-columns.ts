import { type Role, SUM_SIGN, takesSeveralColumns } from "@/lib/import-options";
import type { Layout } from "./find-layout";
import type { PositionSource } from "./find-positions";

/** By role, the header of the column taken for it, as `map` would name it. Roles with a column in `leftOut` are left out. */
export function nameRoleColumns(
  { header, roles }: Pick<Layout, "header"> & { roles: Partial<Record<Role, number[]>> },
  source: PositionSource | undefined,
  leftOut: number[] = [],
): Record<string, string> {
  const [first, second] = source?.columns.map((column) => [column]) ?? [];
  const pair = source?.swapped ? { lat: second, lon: first } : { lat: first, lon: second };
  const entries: [string, number[] | undefined][] = Object.entries({ ...(second ? pair : { point: first }), ...roles });
  return Object.fromEntries(
    entries.flatMap(([role, all = []]) => {
      const columns = takesSeveralColumns(role) ? all : all.slice(0, 1);
      const isNamed = columns.length > 0 && !columns.some((column) => leftOut.includes(column));
      return isNamed ? [[role, columns.map((column) => header.names[column]).join(SUM_SIGN)]] : [];
    }),
  );
}
