import { formatCount } from "@/lib/format";
import { Refusal } from "@/lib/refusal";

const MB = 2 ** 20;

export const MAX_FILE_BYTES = 16_384 * MB;
/** Real tables pack about tenfold. */
export const MAX_GZIP_RATIO = 200;
export const MAX_WORKBOOK_BYTES = 100 * MB;
export const MAX_WORKBOOK_UNPACKED_BYTES = 500 * MB;
export const MAX_ROW_GROUP_BYTES = 512 * MB;
export const MAX_FEATURE_BYTES = 16 * MB;
export const MAX_COLUMNS = 500;
export const MAX_CELL_CHARACTERS = 100_000;
export const MAX_ROW_CHARACTERS = 2_000_000;

export function refuseLarger(what: string, bytes: number, limit: number, advice = ""): void {
  if (bytes <= limit) return;
  const size = limit >= 2048 * MB ? `${limit / 1024 / MB} GB` : `${formatCount(limit / MB)} MB`;
  throw new Refusal(`${what} is larger than the limit of ${size}. ${advice}`.trim());
}
