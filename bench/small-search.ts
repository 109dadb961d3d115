import { withApp } from "./start-app";
import { median } from "./statistics";
import { SMALL_DATASETS } from "./synthetic-files";
import { timed, timeEmptyQuery } from "./timing";

export interface SmallResults {
  matched: number;
  searchMs: number;
  emptyQueryMs: number;
}

export const SMALL_SEARCH = { ...SMALL_DATASETS, radiusM: 500 };
const RUNS = 60;

/** A whole answer over HTTP for 1,500 billboards in three datasets and 83 shops, cold each time. */
export function measureSmallSearch(): Promise<SmallResults> {
  return withApp(async (app) => {
    const [searches, empty] = [[] as number[], [] as number[]];
    let matched = 0;
    while (searches.length < RUNS) {
      await app.forget();
      const { ms, value } = await timed(() => app.call("search", SMALL_SEARCH));
      searches.push(ms);
      empty.push(await timeEmptyQuery());
      matched = value.matched;
    }
    return { matched, searchMs: median(searches), emptyQueryMs: median(empty) };
  });
}
