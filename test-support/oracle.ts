// Brute force with GeographicLib, written from the product's rules and sharing no code with the search.
import geodesic from "geographiclib-geodesic";
import { gridDisk, latLngToCell } from "h3-js";

const { WGS84 } = geodesic.Geodesic;

export const distanceM = (a, b) => WGS84.Inverse(a.lat, a.lon, b.lat, b.lon).s12;

export function travel(from, bearing, metres) {
  const { lat2, lon2 } = WGS84.Direct(from.lat, from.lon, bearing, metres);
  return { lat: Number(lat2.toFixed(8)), lon: Number(lon2.toFixed(8)) };
}

const measured = new WeakMap();

/** Each billboard's distance to each place, measured once. */
function distances(billboard, places) {
  const known = measured.get(billboard) ?? new Map();
  measured.set(billboard, known);
  return places.map((place) => {
    if (Math.abs(place.lat - billboard.lat) > 1) return Number.POSITIVE_INFINITY;
    if (!known.has(place)) known.set(place, distanceM(billboard, place));
    return known.get(place);
  });
}

const METRES = { m: 1, km: 1000, mi: 1609.344, ft: 0.3048 };

function meets(row, { column, operator, value }) {
  const cell = String(row[column] ?? "");
  if (operator === "=" || operator === "!=") return (cell.toLowerCase() === value.toLowerCase()) === (operator === "=");
  return cell !== "" && (operator === ">=" ? Number(cell) >= Number(value) : Number(cell) <= Number(value));
}

/** A row must have one of a column's = values, and meet every other filter. */
const passes = (row, filters = []) =>
  filters.every((filter) =>
    filter.operator === "="
      ? filters.some((other) => other.column === filter.column && other.operator === "=" && meets(row, other))
      : meets(row, filter),
  );

/** Its cell in the radius column (unit from the cell or the header), else the first rule that it meets. */
export function findOwnRadius(place, { radiusColumn = undefined, radiusRules = [] }) {
  const [, number, unit] = /^([\d.]+) ?(\w*)$/.exec(place[radiusColumn] ?? "") ?? [];
  if (number) return Number(number) * METRES[unit || /\((\w+)\)/.exec(radiusColumn)[1]];
  return radiusRules.find((rule) => meets(place, rule))?.radiusM;
}

/** `pairs` holds a billboard, a place and distance ÷ radius. A ring decides what matches, but not what is nearest. */
export function bruteForce(billboards, places, asked) {
  const { radiusM, reachWeight = 0.5, costWeight = 0.5, closenessWeight = 0, ring } = asked;
  const radii = places.map((place) => findOwnRadius(place, asked) ?? radiusM);
  const findCell = ({ lat, lon }) => latLngToCell(lat, lon, ring.resolution);
  const rings = ring && places.map((place) => new Set(gridDisk(findCell(place), ring.k)));
  const covered = new Set();
  const pairs = [];
  let missed = 0;
  const matches = billboards.flatMap((billboard) => {
    const metres = distances(billboard, places);
    const share = (index) => metres[index] / radii[index];
    const inRange = places.map((_, index) => index).filter((index) => metres[index] <= radii[index]);
    const cell = ring && inRange.length > 0 && findCell(billboard);
    const caught = inRange.filter((index) => !rings || rings[index].has(cell));
    for (const index of caught) covered.add(places[index]);
    pairs.push(...caught.map((index) => [billboard, places[index], share(index)]));
    if (caught.length === 0 && inRange.length > 0) missed++;
    if (caught.length === 0) return [];
    const nearest = inRange.reduce((best, index) => (metres[index] < metres[best] ? index : best));
    return {
      ...billboard,
      distanceM: metres[nearest],
      nearestPlaceId: places[nearest].id,
      nearestPlaceRadiusM: radii[nearest],
      radiusShare: Math.min(...inRange.map(share)),
    };
  });

  const total = reachWeight + costWeight + closenessWeight;
  const sortKey = ({ reach, cost, distanceM, radiusShare }) => {
    const ties = [-(reach || 0), cost || Number.POSITIVE_INFINITY];
    if (total === 0) return [distanceM, ...ties];
    const unknown = Number(reachWeight > 0 && !reach) + Number(costWeight > 0 && !cost);
    const score =
      (reachWeight / total) * Math.log(reach || 1) -
      (costWeight / total) * Math.log(cost || 1) -
      (closenessWeight / total) * Math.log(4) * radiusShare;
    return [unknown, -Number(score.toFixed(9)), ...ties, distanceM];
  };
  const keys = new Map(matches.map((match) => [match, [...sortKey(match), match.id]]));
  matches.sort((a, b) => {
    const [left, right] = [keys.get(a), keys.get(b)];
    const differs = left.findIndex((part, index) => part !== right[index]);
    return differs < 0 ? 0 : left[differs] < right[differs] ? -1 : 1;
  });
  return { matches, missed, covered, pairs };
}

/** A whole request, whose exclusions must be among the same places. It also gives the rows that take part. */
export function answerRequest(world, request) {
  const choose = ({ brands, category, placeFilters }) =>
    world.places.filter(
      (place) =>
        (brands.length === 0 || brands.includes(place.brand)) &&
        place.category === (category ?? place.category) &&
        passes(place, placeFilters),
    );
  const exclusions = request.exclusions.map(({ brand, category, radiusM }) => ({
    places: choose({ brands: brand ? [brand] : [], category }),
    radiusM,
  }));
  const billboards = world.billboards.filter(
    (row) => passes(row, request.filters) && exclusions.every(({ places, radiusM }) => findGapM(row, places) > radiusM),
  );
  const places = choose(request);
  return { ...bruteForce(billboards, places, request), billboards, places };
}

/** Metres to the nearest of the points, which may be given as infinity past 100 km. */
export const findGapM = (point, others) =>
  distances(point, others).reduce((least, metres) => Math.min(least, metres), Number.POSITIVE_INFINITY);
