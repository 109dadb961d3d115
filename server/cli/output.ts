import type { Progress } from "../operations/handler";

/** Prints a command's result as one JSON value, or for people. */
export function printResult<Result>(
  result: Result,
  json: boolean | undefined,
  describe: (result: Result) => string[],
): void {
  console.log(json ? JSON.stringify(result, null, 2) : describe(result).map(printable).join("\n"));
}

/** A file's text must not steer the terminal. */
export function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, " ");
}

/** Lines with the columns aligned; those in `numeric` to the right. */
export function tableLines(rows: string[][], numeric: number[]): string[] {
  const widths = rows.reduce<number[]>(
    (widest, row) => row.map((cell, column) => Math.max(cell.length, widest[column] ?? 0)),
    [],
  );
  const pad = (cell: string, column: number): string =>
    cell[numeric.includes(column) ? "padStart" : "padEnd"](widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** Reports on standard error: in place on a terminal, and every tenth otherwise. */
export function progressReporter(): (progress: Progress) => void {
  let shown = "";
  return ({ task, fraction }) => {
    const step = process.stderr.isTTY ? 1 : 10;
    const percent = Math.floor((fraction * 100) / step) * step;
    const text = `${task}: ${percent}%`;
    if (text === shown) return;
    shown = text;
    process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${text}${percent === 100 ? "\n" : ""}` : `${text}\n`);
  };
}
