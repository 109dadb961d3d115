import { DEMO_NAME } from "@/lib/dataset";
import { formatCount } from "@/lib/format";
import { type SearchRequest, searchRequestSchema } from "@/lib/search-request";
import { RADIUS_STOPS } from "@/lib/slider-stops";
import { formatLength, likelyUnits, METRES_IN } from "@/lib/units";
import type { Random } from "./random";

/** The national demo's groups of places, by their size. */
export const GROUPS = {
  640: { brands: ["Fernwick Outfitters"] },
  4200: { brands: ["Burrito Comet"] },
  35000: { brands: ["Starblobs"] },
  66000: { brands: ["Quikpenny"] },
  170000: { category: "Coffee shop" },
};

export type GroupSize = keyof typeof GROUPS;
export const GROUP_SIZES = Object.keys(GROUPS).map(Number) as GroupSize[];

export interface Scenario {
  places: GroupSize;
  radiusM: number;
}

const MILE = METRES_IN.mi;

export const SCENARIOS: Scenario[] = [
  { places: 640, radiusM: MILE },
  { places: 640, radiusM: 10 * MILE },
  { places: 4200, radiusM: MILE },
  { places: 4200, radiusM: 10 * MILE },
  { places: 35000, radiusM: 1000 },
  { places: 35000, radiusM: 10 * MILE },
  { places: 66000, radiusM: MILE },
  { places: 170000, radiusM: 10 * MILE },
];

export function buildRequest({ places, radiusM }: Scenario, more: Partial<SearchRequest> = {}): SearchRequest {
  return searchRequestSchema.parse({ billboards: [DEMO_NAME], places: DEMO_NAME, ...GROUPS[places], radiusM, ...more });
}

/** One of the slider's stops from 200 m to 16 km. */
export const drawRadius = ({ pick }: Random): number =>
  pick(RADIUS_STOPS.km.filter((metres) => metres >= 200 && metres <= 16_000));

/** Where circles overlap heavily, an expert probes from the billboards and stops at the first hit. */
export function probesFromBillboards({ places, radiusM }: Scenario): boolean {
  return places * (radiusM / 1000) ** 2 > 400_000;
}

export function describeScenario({ places, radiusM }: { places: number; radiusM: number }): string {
  return `${formatCount(places)} places, ${formatLength(radiusM, likelyUnits(radiusM))}`;
}
