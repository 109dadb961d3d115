import { PLACES_PAGE, type PlaceRow, type PlaceRowsRequest } from "@/lib/by-place";
import { useOperation } from "../../data/use-operation";

export interface PlacePages {
  total: number | undefined;
  getRow(index: number): PlaceRow | undefined;
  /** Some rows are those of the question before. */
  isBehind: boolean;
  error: Error | undefined;
}

const SLOTS = 3;

/** The pages that hold the rows from `first` to `last`. Each has a slot, which shows its old rows until the new arrive. */
export function usePlacePages(
  request: Omit<PlaceRowsRequest, "offset"> | undefined,
  [first, last]: [number, number],
  dependsOn: unknown,
): PlacePages {
  const start = Math.floor(first / PLACES_PAGE);
  const ask = (slot: number): PlaceRowsRequest | undefined => {
    const offset = PLACES_PAGE * (start + ((((slot - start) % SLOTS) + SLOTS) % SLOTS));
    return request && offset <= last ? { ...request, offset } : undefined;
  };
  const queries = [
    useOperation("placeRows", ask(0), { dependsOn }),
    useOperation("placeRows", ask(1), { dependsOn }),
    useOperation("placeRows", ask(2), { dependsOn }),
  ];
  const pages = queries.flatMap(({ data }) => data ?? []);
  return {
    total: (queries.find(({ data, isPlaceholderData }) => data && !isPlaceholderData)?.data ?? pages[0])?.total,
    getRow: (index) => pages.find(({ offset }) => offset === index - (index % PLACES_PAGE))?.rows[index % PLACES_PAGE],
    isBehind: queries.some(({ isPlaceholderData }) => isPlaceholderData),
    error: queries.find(({ error }) => error)?.error ?? undefined,
  };
}
