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

export function bruteForce(billboards, places, { radiusM, reachWeight = 0.5, costWeight = 0.5, ring = undefined }) {
  const findCell = ({ lat, lon }) => latLngToCell(lat, lon, ring.resolution);
  const rings = ring && places.map((place) => new Set(gridDisk(findCell(place), ring.k)));
  const covered = new Set();
  const pairs = [];
  let missed = 0;
  const matches = billboards.flatMap((billboard) => {
    const metres = distances(billboard, places);
    const inRange = places.map((_, index) => index).filter((index) => metres[index] <= radiusM);
    const caught = inRange.filter((index) => !rings || rings[index].has(findCell(billboard)));
    for (const index of caught) covered.add(places[index]);
    pairs.push(...caught.map((index) => [billboard, places[index]]));
    if (caught.length === 0 && inRange.length > 0) missed++;
    const nearest = Math.min(...metres);
    return caught.length > 0
      ? [{ ...billboard, distanceM: nearest, nearestPlaceId: places[metres.indexOf(nearest)].id }]
      : [];
  });

  const total = reachWeight + costWeight;
  const sortKey = ({ reach, cost, distanceM }) => {
    const ties = [-(reach || 0), cost || Number.POSITIVE_INFINITY];
    if (total === 0) return [distanceM, ...ties];
    const unknown = Number(reachWeight > 0 && !reach) + Number(costWeight > 0 && !cost);
    const score = (reachWeight / total) * Math.log(reach || 1) - (costWeight / total) * Math.log(cost || 1);
    return [unknown, -Number(score.toFixed(9)), ...ties, distanceM];
  };
  matches.sort((a, b) => {
    const [left, right] = [
      [...sortKey(a), a.id],
      [...sortKey(b), b.id],
    ];
    const differs = left.findIndex((part, index) => part !== right[index]);
    return differs < 0 ? 0 : left[differs] < right[differs] ? -1 : 1;
  });
  return { matches, missed, covered, pairs };
}
