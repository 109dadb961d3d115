import { describeRadiusCell } from "@/lib/radius-cell-fault";
import { Refusal } from "@/lib/refusal";
import { MAX_RADIUS_M, MIN_RADIUS_M } from "@/lib/search-request";
import { parseLengthM } from "@/lib/units";
import { type Sql, sql } from "../clickhouse/sql";
import { splitWords } from "../ingest/columns/header-words";
import type { RadiusColumn } from "./circles";
import { provesComma, provesPoint } from "./column-sql";
import { cellNumberSql, isLengthSql, unitWordSql } from "./radius-cell-sql";

/** Sums over some places that have a radius of their own. */
export interface RadiusSums {
  count: number;
  widestM: number;
  squares: number;
}

interface Example {
  cell: string;
  id: string;
}

/** The numbers in some cells, under one decimal mark. */
interface Numbers {
  least: number;
  leastAt: Example;
  most: number;
  mostAt: Example;
  squares: number;
}

/** The cells with one word after the number, or the unreadable ones, or the blank ones that one rule covers. */
export interface CellGroup {
  word: string;
  isReadable: number;
  ruledM: number | null;
  count: number;
  example: Example;
  point: Numbers;
  comma: Numbers;
  /** A cell that the two marks read differently. Blank if there is none. */
  doubt: Example;
  provesComma: number;
  provesPoint: number;
  isPlain: number;
}

const EXAMPLE = sql`Tuple(cell String, id String)`;
const NUMBERS = sql`Tuple(least Float64, leastAt ${EXAMPLE}, most Float64, mostAt ${EXAMPLE}, squares Float64)`;

/** A query for `CellGroup`s. A column of names would have very many, and the unreadable come first. */
export function groupCells(cell: Sql, ruled: Sql, places: Sql): Sql {
  const sumUp = (n: Sql): Sql =>
    sql`CAST((min(${n}), argMin(at, ${n}), max(${n}), argMax(at, ${n}), sum(rows * ${n} * ${n})) AS ${NUMBERS})`;
  const [own, digits] = [sql`cell`, sql`extract(cell, '^[^A-Za-z]*')`];
  return sql`
    SELECT isReadable, if(isReadable, ${unitWordSql(own)}, '') AS word, ruledM, sum(rows) AS count, min(at) AS example,
      ${sumUp(sql`byPoint`)} AS point, ${sumUp(sql`byComma`)} AS comma, minIf(at, byPoint != byComma) AS doubt,
      max(${provesComma(digits)}) AS provesComma, max(${provesPoint(digits)}) AS provesPoint,
      min(toFloat64OrZero(cell) = byPoint) AS isPlain
    FROM (
      SELECT toString(${cell}) AS cell, if(cell = '', ${ruled}, NULL) AS ruledM, count() AS rows,
        CAST((cell, min(id)) AS ${EXAMPLE}) AS at, ${isLengthSql(own)} AS isReadable,
        ifNull(${cellNumberSql(own, false)}, 0) AS byPoint, ifNull(${cellNumberSql(own, true)}, 0) AS byComma
      FROM ${places} GROUP BY cell, ruledM)
    GROUP BY cell = '', isReadable, word, ruledM ORDER BY isReadable, word LIMIT 200`;
}

type Reading = Omit<RadiusColumn, "column"> & { own: RadiusSums[] };

/** Settles how the filled cells are to be read, or refuses them with an example. */
export function readCells(groups: CellGroup[], header: string): Reading {
  const refuse = (example: Example, cause: string): never => {
    throw new Refusal(`${describeRadiusCell({ header, ...example })} ${cause}`);
  };
  const findUnit = (word: string): number | undefined => parseLengthM(`1 ${word}`);
  const headerUnit = splitWords(header)
    .split(" ")
    .map(findUnit)
    .findLast((unit) => unit !== undefined);
  const measured = groups.map((group) => {
    const { isReadable, word, example } = group;
    if (isReadable && word === "")
      return {
        ...group,
        unit: headerUnit ?? refuse(example, `Give it a unit, in the cell or in the header, as in "${header} (mi)".`),
      };
    const unit = isReadable ? findUnit(word) : undefined;
    return {
      ...group,
      unit: unit ?? refuse(example, 'Write a radius in m, km, ft or mi, as in "0.5 mi", or leave it blank.'),
    };
  });

  const findMisfit = (mark: "point" | "comma"): Example | undefined =>
    measured.find(({ unit, [mark]: { least } }) => least * unit < MIN_RADIUS_M)?.[mark].leastAt ??
    measured.find(({ unit, [mark]: { most } }) => most * unit > MAX_RADIUS_M)?.[mark].mostAt;
  const isProven = groups.some((group) => group.provesComma || group.provesPoint);
  // With nothing else to go by, "1.500 m" is 1500 and "1,500 km" is 1.5, since only those can be radii.
  const isComma = isProven ? groups.some((group) => group.provesComma) : findMisfit("point") && !findMisfit("comma");
  const mark = isComma ? "comma" : "point";
  const misfit = findMisfit(mark);
  if (misfit) refuse(misfit, "A radius must be from 50 m to 50 miles.");
  const doubt = groups.find(({ doubt }) => doubt.cell !== "")?.doubt;
  if (doubt && !isProven && !isComma && !findMisfit("comma"))
    refuse(doubt, "That can be read in two ways. Write it with no mark between the thousands, or with fewer decimals.");

  return {
    spelling: !isComma && groups.every(({ isPlain }) => isPlain) ? "plain" : mark,
    units: Object.fromEntries(measured.map(({ word, unit }) => [word, unit])),
    own: measured.map(({ count, unit, [mark]: { most, squares } }) => ({
      count,
      widestM: most * unit,
      squares: squares * unit ** 2,
    })),
  };
}
