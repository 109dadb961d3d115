import type { LatLon } from "./geo/bounds";
import { arcOfChordM, chordLimitM } from "./geo/chord";
import { toEcef } from "./geo/ecef";
import type { MapPlace } from "./map-data";
import type { NearestPlace } from "./search-result";

/** The nearest of the loaded places that a point is in range of, so that a hover asks the server nothing. */
export function findNearestPlace(point: LatLon, places: MapPlace[], radiusM: number): NearestPlace | undefined {
  const [x, y, z] = toEcef(point);
  const [nearest] = places
    .map((place) => {
      const at = toEcef(place);
      return { place, ownM: place.radiusM ?? radiusM, chordM: Math.hypot(at[0] - x, at[1] - y, at[2] - z) };
    })
    .filter(({ ownM, chordM }) => chordM <= chordLimitM(ownM))
    .sort((a, b) => a.chordM - b.chordM);
  return (
    nearest && {
      distanceM: arcOfChordM(nearest.chordM),
      nearestPlaceRadiusM: nearest.ownM,
      nearestPlaceId: nearest.place.id,
      nearestPlaceName: nearest.place.name,
      nearestPlaceAt: { lat: nearest.place.lat, lon: nearest.place.lon },
    }
  );
}
