import { areaFromMap } from "@/lib/geo/area";
import type { Mode } from "./mode";

/** One drag selects the billboards inside it. */
export const lasso: Mode = {
  isActive: (context) => context.lasso.isOn,
  cursor: "crosshair",
  hint: "Drag round the billboards to select them",
  dragOutlines: true,
  outline(corners, context) {
    context.selection.selectArea(areaFromMap(corners));
    context.lasso.turn(false);
  },
  leave: (context) => context.lasso.turn(false),
};
