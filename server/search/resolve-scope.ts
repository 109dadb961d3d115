import type { Exclusion } from "@/lib/exclusion";
import { foldLabel } from "@/lib/fold-label";
import { unwrapOutline } from "@/lib/geo/area";
import { type LatLon, normaliseBounds } from "@/lib/geo/bounds";
import { automaticRing } from "@/lib/geo/ring";
import { Refusal } from "@/lib/refusal";
import type { Question } from "@/lib/search-request";
import { clusterName } from "../clickhouse/cluster-name";
import { float, insideBounds } from "../clickhouse/columns";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { catalogueFor, findDataset, type StoredDataset } from "../datasets/catalogue";
import { requireAllRows } from "../datasets/require-all-rows";
import { cachedTable } from "../datasets/scratch-cache";
import { selectRows } from "../datasets/select-rows";
import { readRangesAndCurrency } from "../datasets/value-ranges";
import { filterCondition } from "./filter-sql";
import { matches } from "./matches";
import { countPlaces } from "./place-groups";
import { refuseCostlyRing } from "./ring-budget";
import { billboardCount, type Scope, SMALL_INVENTORY, withAutomaticRing } from "./scope";

type PlaceChoice = Pick<Question, "places" | "brands" | "category">;

/** Reads the catalogue once, so that every query of a search sees the same versions. */
export async function resolveScope(question: Question, signal?: AbortSignal): Promise<Scope> {
  const catalogue = await catalogueFor(question.snapshot);
  const named = question.billboards.map((ref) => findDataset(catalogue, "billboards", ref, question.snapshot));
  // One dataset may be there by its name and by its id.
  const billboardSets = [...new Map(named.map((dataset) => [dataset.id, dataset])).values()];
  const findPlaceSet = ({ places }: { places: string }): StoredDataset =>
    findDataset(catalogue, "places", places, question.snapshot);
  const resolvePlaces = (choice: PlaceChoice): ReturnType<typeof choosePlaces> =>
    choosePlaces(findPlaceSet(choice), choice, billboardSets);
  await requireAllRows([...billboardSets, ...[question, ...question.exclusions].map(findPlaceSet)], signal);

  const inventory = selectRows(billboardSets);
  const filtered = allOf(
    inventory,
    await filterCondition({ kind: "billboards", datasets: billboardSets }, question.filters),
    question.area && insideArea(question.area),
  );
  const beforeExclusions: Scope = {
    ...(await resolvePlaces(question)),
    ...(await readRangesAndCurrency(billboardSets)),
    billboardSets,
    inventory,
    filtered,
    billboards: filtered,
    exclusions: [],
    radiusM: question.radiusM,
    ring: question.ring ?? automaticRing(question.radiusM),
    ringIsChosen: question.ring !== undefined,
    signal,
  };
  const resolveExclusion = async ({ brand, radiusM, ...choice }: Exclusion): Promise<Scope> =>
    withAutomaticRing(
      {
        ...beforeExclusions,
        billboards: inventory,
        ...(await resolvePlaces({ ...choice, brands: brand ? [brand] : [] })),
      },
      radiusM,
    );
  const exclusions = await Promise.all(question.exclusions.map(resolveExclusion));
  const scope = {
    ...beforeExclusions,
    exclusions,
    billboards: allOf(filtered, ...(await Promise.all(exclusions.map(notExcluded)))),
  };
  if (scope.ringIsChosen) await refuseCostlyRing(scope);
  return scope;
}

async function choosePlaces(
  placeSet: StoredDataset,
  { brands, category }: PlaceChoice,
  billboardSets: StoredDataset[],
): Promise<Pick<Scope, "placeSet" | "places" | "placeCount">> {
  const misfit = billboardSets.find((dataset) => dataset.synthetic !== placeSet.synthetic);
  if (misfit) {
    throw new Refusal(
      `The synthetic demo is never mixed with imported data, so "${misfit.name}" billboards cannot be searched with "${placeSet.name}" places.`,
    );
  }
  const choice = allOf(
    brands.length > 0 ? sql`brand_key IN ${param("Array(String)", brands.map(foldLabel))}` : undefined,
    category ? sql`category_key = ${param("String", foldLabel(category))}` : undefined,
  );
  const { total, absent } = await countPlaces(placeSet, choice, brands.map(foldLabel));
  if (absent.length > 0 || (total === 0 && category)) {
    const missing = brands.filter((brand) => absent.includes(foldLabel(brand))).map((brand) => `"${brand}"`);
    const wanted = [
      missing.length > 0 && `the brand ${missing.join(" or ")}`,
      category && `the category "${category}"`,
    ];
    throw new Refusal(`No place in "${placeSet.name}" has ${wanted.filter(Boolean).join(" and ")}.`, "not-found");
  }
  return { placeSet, places: allOf(selectRows([placeSet]), choice), placeCount: total };
}

/** An exclusion is a search of its own. On a large inventory it is run once, since no slider changes it. */
async function notExcluded(exclusion: Scope): Promise<Sql> {
  const excluded = matches(exclusion, sql`version, key`);
  if (billboardCount(exclusion) <= SMALL_INVENTORY) return sql`(version, key) NOT IN (${excluded})`;
  // A sentinel row (no version is 0). If it is missing, another replica answered from an empty table of this name.
  const mark = sql`toUInt64(0), toUInt32(0)`;
  const stored = (engine: Sql): Promise<Sql> =>
    cachedTable(sql`version UInt64, key UInt32`, engine, sql`${excluded} UNION ALL SELECT ${mark}`);
  // A Set table cannot be read, and so cannot be sent to shards.
  const set = clusterName() ? sql`(SELECT * FROM ${await stored(sql`Log`)})` : await stored(sql`Set`);
  return sql`(version, key) NOT IN ${set} AND throwIf((${mark}) NOT IN ${set}) = 0`;
}

function insideArea(area: LatLon[]): Sql {
  const corners = unwrapOutline(area);
  const [lats, lons] = [corners.map(({ lat }) => lat), corners.map(({ lon }) => lon)];
  const box = { west: Math.min(...lons), east: Math.max(...lons), south: Math.min(...lats), north: Math.max(...lats) };
  const outline = param("Array(Tuple(Float64, Float64))", `[${corners.map(({ lat, lon }) => `(${lon},${lat})`)}]`);
  const lon = sql`lon + 360 * ceil((${float(box.west)} - lon) / 360)`;
  return sql`${insideBounds(normaliseBounds(box))} AND pointInPolygon((${lon}, lat), ${outline})`;
}
