import { formatCount } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import { isLongerThan } from "./characters";

const MB = 2 ** 20;

export const MAX_FILE_BYTES = 16_384 * MB;
/** Real tables compress about tenfold. */
const MAX_UNPACK_RATIO = 200;
const ALWAYS_UNPACKED_BYTES = 64 * MB;
export const MAX_ZIP_ENTRIES = 20_000;
/** A workbook keeps its distinct texts, its styles and its merges apart from its rows, and they are read first. */
export const MAX_SHARED_TEXT_BYTES = 1024 * MB;
export const MAX_WORKBOOK_PART_BYTES = 64 * MB;
export const MAX_MERGES = 1_000_000;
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

export function tooManyColumns(): OverLimit {
  return new OverLimit(`The file has more than the limit of ${formatCount(MAX_COLUMNS)} columns.`);
}

export function refuseBomb(format: "gzip" | "zip", packedBytes: number, unpackedBytes: number): void {
  if (unpackedBytes <= Math.max(ALWAYS_UNPACKED_BYTES, packedBytes * MAX_UNPACK_RATIO)) return;
  throw new OverLimit(
    `The ${format} file unpacks to more than ${MAX_UNPACK_RATIO} times its size, which is the limit. Import its table as a plain CSV file.`,
  );
}
