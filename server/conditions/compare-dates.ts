import { formatDay } from "@/lib/availability";
import type { ColumnType } from "@/lib/dataset";
import { formatCount } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import { type DateOrder, parseWrittenDate, type WrittenDate } from "@/lib/written-date";
import { select } from "../clickhouse/select";
import { param, sql, trusted } from "../clickhouse/sql";
import { selectRows } from "../datasets/select-rows";
import { findDateOrder, isEitherOrder, parseDateCell } from "../datasets/type-column";
import { textSql, withoutTimeSql } from "./column-sql";
import type { Comparison, Condition } from "./condition";
import { getColumnType, type WrittenColumn } from "./written-column";

const MAX_SPELLINGS = 100_000;

interface DateColumn extends WrittenColumn {
  dates: [cell: string, date: WrittenDate][];
  order: ColumnType["order"];
}

/** A column holds few different days, so each spelling is read here, as an import would, and those that pass are listed. */
export async function compareDates(
  columns: WrittenColumn[],
  { column: name, operator, value }: Comparison,
  signal?: AbortSignal,
): Promise<Condition[]> {
  const read = await Promise.all(columns.map((column) => readDates(withoutKeptCells(column), name, signal)));
  const day = readTypedDay(value, name, read);
  const meets = (other: string): boolean =>
    operator === "=" ? other === day : operator === ">=" ? other >= day : other <= day;
  return read.map(({ dataset, text, dates, order }) => {
    const isSettled = order === "day-first" || order === "month-first";
    const doubt = !isSettled && dates.find(([, date]) => meets(date["day-first"]) !== meets(date["month-first"]));
    if (doubt)
      throw new Refusal(
        `The dates in "${name}" of "${dataset.name}", such as ${doubt[0]}, could have the day or the month first. Import it again, and state their order.`,
      );
    const cells = dates.filter(([, date]) => meets(date[isSettled ? order : "day-first"])).map(([cell]) => cell);
    const written: Condition = { kind: "written-date", column: text, cells };
    // An open start lies before any day, and an open end after it.
    if (!("edge" in text) || operator !== (text.edge === "availableFrom" ? "<=" : ">=")) return written;
    return { kind: "any", conditions: [written, { kind: "open-ended", edge: text.edge }] };
  });
}

const withoutKeptCells = ({ dataset, text }: WrittenColumn): WrittenColumn => ({
  dataset,
  text: "edge" in text ? { ...text, kept: undefined } : text,
});

async function readDates(column: WrittenColumn, name: string, signal?: AbortSignal): Promise<DateColumn> {
  const { dataset, text } = column;
  const rows = await select<{ cell: string }>(
    sql`
      SELECT DISTINCT ${withoutTimeSql(textSql(text))} AS cell FROM ${trusted(dataset.kind)}
      WHERE ${selectRows([dataset])} AND length(cell) BETWEEN 6 AND 70
      ORDER BY cell LIMIT ${param("UInt32", MAX_SPELLINGS + 1)}`,
    { lane: "list", signal },
  );
  if (rows.length > MAX_SPELLINGS)
    throw new Refusal(
      `"${name}" of "${dataset.name}" has over ${formatCount(MAX_SPELLINGS)} different values, too many to compare as dates.`,
    );
  const dates = rows.flatMap(({ cell }): DateColumn["dates"] => {
    const date = parseDateCell(cell);
    return date ? [[cell, date]] : [];
  });
  const spelled = dates.map(([, date]) => date);
  return { ...column, dates, order: findDateOrder(spelled, getColumnType(column).order) };
}

/** A typed 3/1/2027 is in the order of the files, if they have just one. */
function readTypedDay(value: string, name: string, columns: DateColumn[]): string {
  const typed = parseWrittenDate(value) as WrittenDate;
  const orders = columns.flatMap(({ order }): DateOrder[] => (order && order !== "unsettled" ? [order] : []));
  const [order, other] = new Set(orders);
  if (!isEitherOrder(typed) || (order && !other)) return typed[order ?? "day-first"];
  const cause = other ? "the datasets write their dates in both orders" : "the column's own dates do not say which";
  const [dayFirst, monthFirst] = [typed["day-first"], typed["month-first"]];
  throw new Refusal(
    `In the filter on "${name}", ${value} could be ${formatDay(dayFirst)} or ${formatDay(monthFirst)}, and ${cause}. Write ${dayFirst} or ${monthFirst}.`,
  );
}
