import type { LatLon } from "@/lib/geo/bounds";
import type { Editor } from "../../edit/use-editor";
import type { AreaTool } from "../../filters/use-area-tool";
import type { Selection } from "../../grid/use-selection";
import type { Nearby } from "../../nearby/use-nearby";
import type { Planner } from "../../plan/use-planner";
import type { Focus } from "../../search/use-focus";
import type { Search } from "../../search/use-search";
import type { Picked } from "../picked";
import type { MapView } from "../use-map-view";

/** All that a mode can read or change. */
export interface MapContext {
  search: Search;
  focus: Focus;
  planner: Planner;
  mapView: MapView;
  areaTool: AreaTool;
  selection: Selection;
  editor: Editor;
  nearby: Nearby;
  lasso: { isOn: boolean; turn(isOn: boolean): void };
}

/** What the pointer does on the map. */
export interface Mode {
  isActive(context: MapContext): boolean;
  /** Absent for the map's own: a hand, or a pointer over a mark. */
  cursor?: "crosshair";
  /** Said over the map while the mode lasts. */
  hint?: string;
  /** Whether marks answer the pointer with a tooltip and a circle. */
  hovers?: boolean;
  /** Whether a drag draws an outline. Otherwise it pans, and draws only with Shift. */
  dragOutlines?: boolean;
  click?(picked: Picked, context: MapContext): void;
  outline?(corners: LatLon[], context: MapContext): void;
  /** For Escape. */
  leave?(context: MapContext): void;
}
