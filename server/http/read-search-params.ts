export type SearchParams = Promise<Record<string, string | string[]>>;

/** A page's query, as Next gives it. */
export async function readSearchParams(given: SearchParams): Promise<URLSearchParams> {
  return new URLSearchParams(
    Object.entries(await given).flatMap(([key, values]) => [values].flat().map((value) => [key, value])),
  );
}
