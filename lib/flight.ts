import { addDays, formatDay } from "./availability";
import type { Question } from "./search-request";

export const DEFAULT_WEEKS = 4;

/** A campaign's first and last days. */
export interface Flight {
  from: string;
  to: string;
}

export function getFlight({ start, weeks = DEFAULT_WEEKS }: Pick<Question, "start" | "weeks">): Flight | undefined {
  return start === undefined ? undefined : { from: start, to: addDays(start, 7 * weeks - 1) };
}

export const describeFlight = ({ from, to }: Flight): string => `${formatDay(from)} to ${formatDay(to)}`;

export const UNCONFIRMED = "Dates not confirmed";

/** A billboard that states no dates is allowed in any flight, and marked. */
export const isUnconfirmed = (
  { start }: Pick<Question, "start">,
  { availability }: { availability?: string | undefined },
): boolean => start !== undefined && !availability;
