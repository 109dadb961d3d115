import { formatCount } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import { isLongerThan } from "./characters";

const MB = 2 ** 20;

export const MAX_FILE_BYTES = 16_384 * MB;
/** Real tables compress about tenfold. */
export const MAX_GZIP_RATIO = 200;
export const MAX_WORKBOOK_BYTES = 100 * MB;
export const MAX_WORKBOOK_UNPACKED_BYTES = 500 * MB;
export const MAX_ROW_GROUP_BYTES = 512 * MB;
export const MAX_FEATURE_BYTES = 16 * MB;
/** Bytes of text. ClickHouse takes at most 100 MB per row, and JSON escaping can turn one byte into six. */
export const MAX_ROW_BYTES = 16 * MB;
export const MAX_COLUMNS = 500;
export const MAX_CELL_CHARACTERS = 100_000;
export const MAX_ROW_CHARACTERS = 2_000_000;
/** How far down the header may sit, in rows that are not empty. */
export const HEADER_ROWS = 100;

/** Refuses a table that is valid but exceeds a limit, as opposed to one that cannot be understood. */
export class OverLimit extends Refusal {}

export const isTooLong = (cell: string): boolean => isLongerThan(cell, MAX_CELL_CHARACTERS);

export function tooLong(what: string): OverLimit {
  return new OverLimit(`${what} longer than the limit of ${formatCount(MAX_CELL_CHARACTERS)} characters.`);
}

export function refuseLarger(what: string, bytes: number, limit: number, advice = ""): void {
  if (bytes <= limit) return;
  const size = limit >= 2048 * MB ? `${limit / 1024 / MB} GB` : `${formatCount(limit / MB)} MB`;
  throw new OverLimit(`${what} is larger than the limit of ${size}. ${advice}`.trim());
}
