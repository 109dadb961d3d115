import { METRES_IN } from "@/lib/units";
import { buildRequest } from "./scenarios";
import { withApp } from "./start-app";
import { repeated } from "./timing";

export type LongListResults = Record<"list" | "export", { rows: number; ms: number }>;

/** One search over HTTP, cold each time: its best 100,000 as JSON, and all of its matches as CSV. */
export function measureLongList(): Promise<LongListResults> {
  const search = buildRequest({ places: 640, radiusM: METRES_IN.mi });
  return withApp(async (app) => {
    // Neither should pay for the app's first request.
    await app.send("search", search);
    const list = await repeated(() => app.send("search", { ...search, limit: 100_000 }), app.forget);
    const file = await repeated(() => app.send("export", { format: "csv", source: { search } }), app.forget);
    return {
      list: { rows: JSON.parse(String(list.value.body)).billboards.length, ms: list.ms },
      export: { rows: String(file.value.body).trimEnd().split("\n").length - 1, ms: file.ms },
    };
  });
}
