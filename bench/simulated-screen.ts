import { readFileSync } from "node:fs";
import { boundsOfPoint, padBounds } from "@/lib/geo/bounds";
import { findTileBlock, metresPerPixel } from "@/lib/geo/mercator";
import { mapRequests } from "@/lib/map-data";
import { questionSchema, type SearchRequest } from "@/lib/search-request";
import { RADIUS_STOPS } from "@/lib/slider-stops";
import { DEMO_GROUPS } from "@/server/demo/demo-scales";
import { packagePath } from "@/server/folders";
import { buildRequest } from "./scenarios";

/** All seven of the demo's, of 640 to 66,000 places. */
const BRANDS = DEMO_GROUPS.flatMap(({ brand }) => brand || []);
const CITIES = [
  [40.73, -73.98],
  [34.05, -118.25],
  [41.87, -87.65],
  [29.76, -95.37],
  [47.6, -122.33],
  [33.45, -112.07],
  [39.74, -104.98],
  [25.78, -80.2],
] as const;

/** One user's screen. Each call acts once, asks only for what that action changed, and resolves when nothing is loading. */
export function simulateScreen(url: string, seed: number): (onList: () => void) => Promise<void> {
  let state = seed * 7919 + 13;
  const below = (count: number): number => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor((state / 2_147_483_647) * count);
  };
  const pick = <Item>(items: readonly Item[]): Item => items[below(items.length)] as Item;
  const [lat, lon] = CITIES[seed % CITIES.length] ?? CITIES[0];
  const camera = { lat, lon, zoom: 12 };
  let request = buildRequest({ places: 640, radiusM: 1000 }, { brands: [BRANDS[seed % BRANDS.length] ?? ""] });
  let stop = RADIUS_STOPS.km.indexOf(1000);
  let turn = -1;
  let listing: Promise<unknown> = Promise.resolve();
  let snapshot: string[] = [];
  const loading = new Map<string, { body: string; done: Promise<unknown>; cancel: AbortController }>();
  const load = (path: string, body: string, send: (signal: AbortSignal) => Promise<unknown>): Promise<unknown> => {
    const earlier = loading.get(path);
    if (earlier?.body === body) return earlier.done;
    earlier?.cancel.abort();
    const cancel = new AbortController();
    // A superseded request counts as waiting until the one that replaced it is answered.
    const done = send(cancel.signal).catch((error) =>
      cancel.signal.aborted ? loading.get(path)?.done : Promise.reject(error),
    );
    loading.set(path, { body, done, cancel });
    return done;
  };

  return async (onList) => {
    // The first turn is the page's load.
    const action =
      turn++ < 0
        ? "load"
        : ["brand", "radius", "weights", "pan", "radius", "weights", "pan", "radius", "weights", "pan"][
            (turn + seed) % 10
          ];
    if (action === "brand") request = { ...request, brands: [pick(BRANDS)] };
    if (action === "weights") request = { ...request, reachWeight: below(21) / 20, costWeight: (1 + below(20)) / 20 };
    if (action === "radius") {
      stop = Math.max(0, Math.min(RADIUS_STOPS.km.length - 1, stop + pick([-1, 1]) * (1 + below(12))));
      request = { ...request, radiusM: RADIUS_STOPS.km[stop] ?? 1000 };
    }
    if (action === "pan")
      Object.assign(camera, {
        lat: lat + (below(200) - 100) / 1000,
        lon: lon + (below(200) - 100) / 1000,
        zoom: pick([4, 9, 11, 12, 13, 14]),
      });

    // As on the screen, one action is in flight and only the newest waits.
    listing = listing
      .catch(() => undefined)
      .then(() =>
        load("list", JSON.stringify(request), async () => {
          snapshot = await callSearchAction(url, request);
        }),
      );
    await listing;
    onList();
    const question = questionSchema.parse({ ...request, snapshot });
    const block = findTileBlock(padBounds(boundsOfPoint(camera), 600 * metresPerPixel(camera)), camera.zoom);
    const bodies = [
      ["totals", question] as const,
      ...Object.entries(mapRequests(question, block)).map(([layer, body]) => [`map/${layer}`, body] as const),
    ];
    await Promise.all(
      bodies.map(([path, body]) =>
        load(path, JSON.stringify(body), async (signal) => {
          const response = await fetch(`${url}/api/${path}`, { method: "POST", body: JSON.stringify(body), signal });
          const text = await response.text();
          if (!response.ok) throw new Error(text);
        }),
      ),
    );
  };
}

let actionId: string | undefined;

/** Returns the answer's snapshot. */
async function callSearchAction(url: string, request: SearchRequest): Promise<string[]> {
  const manifest = (): Record<string, { exportedName: string }> =>
    JSON.parse(readFileSync(packagePath(".next", "server", "server-reference-manifest.json"), "utf8")).node;
  actionId ??= Object.entries(manifest()).find(([, action]) => action.exportedName === "rankBillboards")?.[0];
  const response = await fetch(url, {
    method: "POST",
    headers: { "next-action": actionId ?? "", origin: url },
    body: JSON.stringify([request]),
  });
  const text = await response.text();
  const snapshot = /"snapshot":(\[.*?\])/.exec(text)?.[1];
  if (!snapshot) throw new Error(text.slice(0, 300));
  return JSON.parse(snapshot);
}
