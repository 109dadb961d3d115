import { Refusal } from "@/lib/refusal";
import { selectOne } from "../clickhouse/select";
import { sql, trusted } from "../clickhouse/sql";
import { selectRows } from "../datasets/select-rows";
import { dropSigns, provesComma, provesPoint, textSql } from "./column-sql";
import type { Comparison, Condition } from "./condition";
import { readTypedNumber, refuseTyped } from "./read-typed-number";
import { getColumnType, type WrittenColumn } from "./written-column";

/** What some cell of a column shows. */
interface Signs {
  provesComma: number;
  provesPoint: number;
  /** The likes of "4.125" and "4,125". */
  hasPoint: number;
  hasCommaAndThree: number;
  /** The likes of "1.250", since few write a fraction with a last zero. Blank if there is none. */
  doubt: string;
  /** Every number lies from 0 to 1, with no per cent sign. */
  isShares: number;
}

/** Each file's numbers are read by its own decimal mark. */
export async function compareNumbers(
  columns: WrittenColumn[],
  comparison: Comparison,
  signal?: AbortSignal,
): Promise<Condition[]> {
  const { column: name, operator, value } = comparison;
  const read = await Promise.all(
    columns.map(async (column) => {
      const signs = await findSigns(column, signal);
      const decimal = signs.provesComma ? "comma" : signs.provesPoint ? "point" : getColumnType(column).decimal;
      return { ...column, ...signs, decimal };
    }),
  );
  const [commas, points] = [true, false].map((is) => read.filter(({ decimal }) => (decimal === "comma") === is));
  const hasPointFractions = !!points?.some(({ hasPoint }) => hasPoint);
  const typed =
    readTypedNumber(value, {
      point: commas?.length ? (hasPointFractions ? undefined : "thousands") : hasPointFractions ? "decimal" : undefined,
      comma: commas?.some(({ hasCommaAndThree }) => hasCommaAndThree)
        ? points?.length
          ? "either"
          : "decimal"
        : undefined,
    }) ?? refuseTyped(comparison);

  return read.map(({ dataset, text, decimal, doubt, isShares }) => {
    if (!decimal && doubt)
      throw new Refusal(
        `In "${name}" of "${dataset.name}", ${doubt} could be ${Number(doubt)} or ${doubt.replace(".", "")}. Import it again, and state its decimal mark.`,
      );
    const bound = isShares && value.includes("%") ? Number((typed / 100).toPrecision(15)) : typed;
    return { kind: "written-number", column: text, decimalComma: decimal === "comma", operator, value: bound };
  });
}

function findSigns({ dataset, text }: WrittenColumn, signal?: AbortSignal): Promise<Signs> {
  const cell = sql`cell`;
  const digits = dropSigns(cell);
  return selectOne(
    sql`
      SELECT max(${provesComma(cell)}) AS provesComma, max(${provesPoint(cell)}) AS provesPoint,
        max(match(${digits}, '^-?[0-9,]*[.][0-9]+$')) AS hasPoint,
        max(match(${digits}, '^-?[0-9]{1,3},[0-9]{3}$')) AS hasCommaAndThree,
        minIf(${digits}, match(${digits}, '^-?[1-9][0-9]{0,2}[.][0-9]{2}0$')) AS doubt,
        hasPoint + provesComma > 0 AND min(match(cell, '^([^0-9]*|-?0?[.,][0-9]+|0|1([.,]0+)?)$')) AS isShares
      FROM (SELECT toString(${textSql(text)}) AS cell FROM ${trusted(dataset.kind)} WHERE ${selectRows([dataset])} GROUP BY cell)`,
    { lane: "list", signal },
  );
}
