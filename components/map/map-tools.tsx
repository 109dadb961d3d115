import { Lasso, MapPinPlus, Radar, SquareDashed } from "lucide-react";
import type { ReactNode } from "react";
import { roundedPoint } from "@/lib/geo/bounds";
import type { MapContext } from "./modes/mode";
import { ToolButton, ToolGroup } from "./tool-button";

export function MapTools({ context }: { context: MapContext }): ReactNode {
  const { search, focus, mapView, areaTool, editor, nearby, lasso } = context;
  const dataset = search.searched.find(({ kind }) => kind === "billboards");
  if (!mapView.view || !dataset) return null;
  const at = roundedPoint(mapView.view);
  /** One tool at a time. A point that is being edited stays, with what was typed. */
  const only = (start: () => void) => (): void => {
    lasso.turn(false);
    areaTool.change(undefined);
    start();
  };
  function openNearby(): void {
    focus.select(null);
    nearby.change({ at });
  }
  return (
    <ToolGroup>
      <ToolButton
        icon={Lasso}
        label="Select with a lasso"
        tip="or Shift-drag"
        isPressed={lasso.isOn}
        onClick={only(() => lasso.turn(!lasso.isOn))}
      />
      <ToolButton
        icon={SquareDashed}
        label="Limit to an area"
        onClick={only(() => areaTool.change({ kind: "billboards", corners: [] }))}
      />
      <ToolButton icon={Radar} label="What is near the centre" onClick={only(openNearby)} />
      <ToolButton icon={MapPinPlus} label="Add a point" onClick={only(() => editor.open({ dataset, at }))} />
    </ToolGroup>
  );
}
