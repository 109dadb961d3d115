import { createParser, parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import { useCallback, useState } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import { latLonSchema } from "@/lib/geo/schemas";

export const parseAsLatLon = createParser<LatLon>({
  parse(text) {
    const [lat, lon] = text.split(",").map(Number);
    return latLonSchema.safeParse({ lat, lon }).data ?? null;
  },
  serialize: ({ lat, lon }) => `${lat},${lon}`,
  eq: isSameSite,
});

export function isSameSite(a: LatLon | null | undefined, b: LatLon | null | undefined): boolean {
  return !!a && !!b && a.lat === b.lat && a.lon === b.lon;
}

/** A site and, if a row or a numbered mark is hovered, which of its billboards. */
type Hovered = LatLon & { dataset?: string; key?: number };

/** The hover and selection that list and map share. A site is a coordinate with one or more billboards. */
export interface Focus {
  hovered: Hovered | undefined;
  hover(site: Hovered | undefined): void;
  site: LatLon | null;
  /** Which billboard of the site, as its `billboardRef`. */
  picked: string | null;
  select(site: LatLon | null, picked?: string): void;
  /** Where the map should go: a new object for each selection, so that the same one brings it back. */
  goal: LatLon | undefined;
  /** The key of the selected place. A place and a site are never selected together. */
  place: number | null;
  /** With `at`, the map goes there. */
  selectPlace(key: number, at?: LatLon): void;
}

export function useFocus(): Focus {
  const [hovered, setHovered] = useState<Hovered>();
  const [{ site, picked, place }, setUrl] = useQueryStates({
    site: parseAsLatLon,
    picked: parseAsString,
    place: parseAsInteger,
  });
  const hover = useCallback(
    (next: Hovered | undefined) =>
      setHovered((now) =>
        isSameSite(now, next) && now?.key === next?.key && now?.dataset === next?.dataset ? now : next,
      ),
    [],
  );
  const [goal, setGoal] = useState<LatLon>();
  const select = useCallback(
    (at: LatLon | null, ref?: string) => {
      void setUrl({ site: at && { lat: at.lat, lon: at.lon }, picked: ref ?? null, place: null });
      setGoal(at ? { lat: at.lat, lon: at.lon } : undefined);
    },
    [setUrl],
  );
  const selectPlace = (key: number, at?: LatLon): void => {
    void setUrl({ site: null, picked: null, place: key });
    setGoal(at && { lat: at.lat, lon: at.lon });
  };
  return { hovered, hover, site, picked, select, goal, place, selectPlace };
}
