import { billboardRef } from "@/lib/search-result";
import { lasso } from "./lasso";
import type { Mode } from "./mode";

/** A click opens what it hits. On empty map it closes what is open or, if nothing is, opens Nearby. */
export const browse: Mode = {
  isActive: () => true,
  hovers: true,
  outline: lasso.outline,
  click({ at, point, site, mark, place, isGroup }, { focus, planner, nearby, mapView: { view, camera } }) {
    if (isGroup && view) camera?.flyTo({ ...at, zoom: view.zoom + 2.5 });
    else if (site) focus.select(site, mark && billboardRef(mark));
    else if (place && (!planner.source || planner.sharesPlaces)) focus.selectPlace(place.key);
    else if (place || focus.site || focus.place !== null) focus.select(null);
    else nearby.change({ at: point });
  },
};
