import { RowReader } from "@/server/ingest/row-reader";
import { dataRows, settleReading, surveyTable } from "@/server/ingest/survey-table";

/** Reads lines of cells between bars as an import would, and stores nothing. */
export async function readGrid(lines, choices = {}) {
  const rows = lines.map((line, at) => ({
    line: at + 1,
    ...(typeof line === "string" ? { cells: line.split("|") } : line),
  }));
  const table = {
    async *read() {
      yield { rows, progress: 1 };
    },
  };
  const options = { kind: "billboards", map: {}, ...choices };
  const survey = await surveyTable(table, options);
  const reader = new RowReader(survey.layout, options, await settleReading(table, survey, options));
  const [points, rejections] = [[], {}];
  for await (const batch of dataRows(table, survey.layout))
    for (const row of batch.rows) {
      const point = reader.read(row);
      if (typeof point === "string") rejections[row.line] = point;
      else points.push(point);
    }
  return { points, rejections, reader, ...reader.summary() };
}

/** The same, with coordinates put before the header and each row. */
export const readColumns = ([header, ...rows], choices) =>
  readGrid([`lat|lon|${header}`, ...rows.map((row) => `40.7123|-74.0123|${row}`)], choices);
