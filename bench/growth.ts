import { DEMO_NAME } from "@/lib/dataset";
import { search } from "@/server/search";
import { TENTH } from "./prepare-data";
import { buildRequest } from "./scenarios";
import { cold } from "./timing";

/** 35,000 places at 1 km, on 300,000 billboards and on 3 million. */
export async function measureGrowth(): Promise<Record<"tenthMs" | "fullMs", number>> {
  const measure = async (name: string): Promise<number> =>
    (await cold(() => search(buildRequest({ places: 35000, radiusM: 1000 }, { billboards: [name] })))).ms;
  return { tenthMs: await measure(TENTH), fullMs: await measure(DEMO_NAME) };
}
