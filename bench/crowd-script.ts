import { DEMO_BRAND, DEMO_NAME } from "@/lib/dataset";
import type { Exclusion } from "@/lib/exclusion";
import type { Filter } from "@/lib/filter";
import type { Camera } from "@/lib/geo/mercator";
import { type SearchRequest, searchRequestSchema } from "@/lib/search-request";
import { RADIUS_STOPS } from "@/lib/slider-stops";
import { METRES_IN } from "@/lib/units";
import { type Brand, spreadBrands } from "./brands";
import { createRandom, type Random } from "./random";
import { drawRadius } from "./scenarios";
import type { ScreenState } from "./simulated-screen";

const ACT_EVERY_MS = 5000;
/** Brands that nobody has open. A user who changes brand takes the one that has waited longest. */
const SPARE_BRANDS = 5;

export type ActionKind = "load" | "brand" | "radius" | "weights" | "filter" | "pan";

/** A change to one user's screen. One without a kind only leads up to an action, as typing does. */
export interface Step {
  dueMs: number;
  user: number;
  kind?: ActionKind;
  change: Partial<ScreenState>;
}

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
const FORMATS = ["Bulletin", "Digital billboard", "Poster", "Street furniture", "Transit", "Indoor screen"];
const VENDORS = ["Lumenvale Outdoor", "Bigsky Faces", "Kerbline Media", "Tallpost", "Glowhaus", "Wayfare Panels"];
const STATES = ["CA", "TX", "NY", "FL", "IL", "WA"];

const EXCLUSIONS: Exclusion[] = [
  { category: "School", radiusM: 500 * METRES_IN.ft },
  { category: "School", radiusM: 1000 * METRES_IN.ft },
  { category: "School", radiusM: 100 },
  { brand: DEMO_BRAND, radiusM: 200 },
  { brand: "Pillbright", radiusM: 500 },
].map((exclusion) => ({ places: DEMO_NAME, ...exclusion }));

function drawFilter({ pick, below }: Random): Filter {
  return pick<Filter>([
    { column: "format", operator: "=", value: pick(FORMATS) },
    { column: "format", operator: "!=", value: pick(FORMATS) },
    { column: "vendor", operator: "=", value: pick(VENDORS) },
    { column: "State", operator: "=", value: pick(STATES) },
    { column: "cost", operator: "<=", value: String(250 * (2 + below(15))) },
    { column: "reach", operator: ">=", value: String(2500 * (2 + below(15))) },
  ]);
}

export function drawCamera({ pick, next }: Random): Camera {
  const [lat, lon] = pick(CITIES);
  return { lat: lat + (next() - 0.5) / 5, lon: lon + (next() - 0.5) / 5, zoom: pick([4, 9, 11, 12, 13, 14]) };
}

/** Each user's first screen, and every step in order. It depends on the seed alone, never on the server's pace. */
export function writeCrowdScript(
  all: Brand[],
  seed: number,
  users: number,
  runMs: number,
): { screens: ScreenState[]; steps: Step[] } {
  const random = createRandom(seed);
  const brands = random.shuffle(spreadBrands(all, users, random)).map(({ name }) => name);
  const spares = random.shuffle(all.map(({ name }) => name).filter((name) => !brands.includes(name)));
  spares.length = SPARE_BRANDS;
  const screens = brands.map((brand, user) => ({
    request: searchRequestSchema.parse({
      billboards: [DEMO_NAME],
      places: DEMO_NAME,
      brands: [brand],
      radiusM: drawRadius(random),
      filters: user % 2 === 0 ? [drawFilter(random)] : [],
      exclusions: user % 5 === 0 ? [EXCLUSIONS[(user / 5) % EXCLUSIONS.length]] : [],
    }),
    camera: drawCamera(random),
    typed: "",
  }));

  const requests = screens.map(({ request }) => request);
  const steps: Step[] = [];
  for (let turn = 0; (turn * ACT_EVERY_MS) / users < runMs; turn++) {
    const [user, dueMs] = [turn % users, (turn * ACT_EVERY_MS) / users];
    const request = requests[user] as SearchRequest;
    const kinds: ActionKind[] = [
      "brand",
      "radius",
      "weights",
      "pan",
      ...request.filters.slice(-1).map(() => "filter" as const),
    ];
    const kind = turn < users ? "load" : random.pick(kinds);
    const leadUp = (beforeMs: number, change: Step["change"]): void =>
      void steps.push({ dueMs: dueMs - beforeMs, user, change });
    const ask = (change: Partial<SearchRequest>): Step["change"] => {
      requests[user] = { ...request, ...change };
      return { request: requests[user], typed: "" };
    };
    const act: Record<ActionKind, () => Step["change"]> = {
      load: () => ({}),
      pan: () => ({ camera: drawCamera(random) }),
      weights: () =>
        ask({ [random.pick(["reachWeight", "costWeight", "closenessWeight"])]: (1 + random.below(20)) / 20 }),
      radius() {
        const stop = RADIUS_STOPS.km.indexOf(request.radiusM);
        const near = RADIUS_STOPS.km.filter((_, other) => other !== stop && Math.abs(other - stop) <= 12);
        return ask({ radiusM: random.pick(near) });
      },
      brand() {
        const brand = spares.shift() ?? "";
        spares.push(...request.brands);
        for (const letters of [1, 2, 3]) leadUp(1200 - 200 * letters, { typed: brand.slice(0, letters) });
        return ask({ brands: [brand] });
      },
      filter() {
        const filter = drawFilter(random);
        leadUp(1500, { column: ["=", "!="].includes(filter.operator) ? filter.column : undefined });
        // It is added to the newest filter of another column, if there is one.
        return ask({
          filters: [...request.filters.slice(-1).filter(({ column }) => column !== filter.column), filter],
        });
      },
    };
    steps.push({ dueMs, user, kind, change: act[kind]() });
  }
  return { screens, steps: steps.sort((a, b) => a.dueMs - b.dueMs) };
}
