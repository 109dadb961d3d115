import { DEMO_NAME } from "@/lib/dataset";
import type { SearchRequest } from "@/lib/search-request";
import { selectFresh } from "@/server/clickhouse/select";
import { sql } from "@/server/clickhouse/sql";
import { findDataset, readCatalogue } from "@/server/datasets/catalogue";
import { selectRows } from "@/server/datasets/select-rows";
import type { Random } from "./random";
import { buildRequest, drawRadius, GROUPS } from "./scenarios";

export interface Brand {
  name: string;
  places: number;
}

/** Every brand of the demo, largest first. */
export async function listBrands(): Promise<Brand[]> {
  const demo = findDataset(await readCatalogue(), "places", DEMO_NAME);
  return selectFresh<Brand>(sql`
    SELECT brand AS name, count() AS places FROM places WHERE ${selectRows([demo])} AND brand != ''
    GROUP BY brand ORDER BY places DESC, brand`);
}

/** A search for a brand that no scenario names, and so that nothing was tuned to. */
export function drawRequest(brands: Brand[], random: Random): SearchRequest {
  const named = Object.values(GROUPS).flatMap((group) => ("brands" in group ? group.brands : []));
  const { name } = random.pick(brands.filter((brand) => !named.includes(brand.name)));
  return buildRequest({ places: 640, radiusM: drawRadius(random) }, { brands: [name] });
}

/** The ten largest, the smallest, and one from each equal slice of those between. Largest first. */
export function spreadBrands(brands: Brand[], count: number, random: Random): Brand[] {
  const [largest, between] = [brands.slice(0, 10), brands.slice(10, -1)];
  const slices = count - largest.length - 1;
  const edge = (slice: number): number => Math.floor((slice * between.length) / slices);
  const drawn = Array.from({ length: slices }, (_, slice) => random.pick(between.slice(edge(slice), edge(slice + 1))));
  return [...largest, ...drawn, ...brands.slice(-1)];
}
