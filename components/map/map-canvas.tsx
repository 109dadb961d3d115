import type { Layer, PickingInfo } from "@deck.gl/core";
import { AttributionControl, Map as MapLibre, ScaleControl } from "@vis.gl/react-maplibre";
import { setWorkerUrl } from "maplibre-gl";
import { type CSSProperties, type ReactNode, useState } from "react";
import type { UnitSystem } from "@/lib/units";
import { useTheme } from "../ui/use-theme";
import { DeckOverlay, isSameList } from "./deck-overlay";
import { MapTooltip, type Tooltip } from "./map-tooltip";
import { useBasemap } from "./use-basemap";
import type { MapView } from "./use-map-view";
import { ViewReporter } from "./view-reporter";

if (typeof window !== "undefined")
  setWorkerUrl(new URL("maplibre-gl/dist/maplibre-gl-worker.mjs", import.meta.url).href);

const UNITED_STATES = { lat: 38.5, lon: -96, zoom: 3 };

interface MapCanvasProps {
  mapView: MapView;
  layers: Layer[];
  units: UnitSystem;
  label?: string;
  cursor?: string | undefined;
  /** The lines of the tooltip for what is under the pointer; the first is its title. */
  tooltipFor?(info: PickingInfo): string[] | undefined;
  onHover?(info: PickingInfo): void;
  onClick?(info: PickingInfo): void;
  /** Markers, which move with the map. */
  children?: ReactNode;
}

/** deck.gl's layers over a MapLibre basemap. It is marked busy until it is still and has drawn `layers`. */
export function MapCanvas({
  mapView,
  layers,
  units,
  label = "Map",
  cursor,
  tooltipFor,
  onHover,
  onClick,
  children,
}: MapCanvasProps): ReactNode {
  const basemap = useBasemap(useTheme()[0]);
  const [drawn, setDrawn] = useState<Layer[]>();
  const [isMoving, setIsMoving] = useState(false);
  // deck.gl does not outlive its WebGL context, so a restored context gets a new map.
  const [contexts, setContexts] = useState(0);
  const [tooltip, setTooltip] = useState<Tooltip>();
  const [fault, setFault] = useState<string>();
  const { lat, lon, zoom } = mapView.view ?? mapView.initial ?? UNITED_STATES;
  const { padding } = mapView;
  const isDrawn = !isMoving && !!drawn && isSameList(drawn, layers);

  function hover(info: PickingInfo): void {
    const lines = tooltipFor?.(info);
    setTooltip(lines && { x: info.x, y: info.y, lines, openWidth: (info.viewport?.width ?? 0) - padding.right });
    onHover?.(info);
  }

  return (
    <div
      aria-busy={!fault && !isDrawn}
      className="absolute inset-0 [&_.maplibregl-ctrl-bottom-right]:right-(--covered)!"
      style={{ "--covered": `${Math.max(0, padding.right - 10)}px` } as CSSProperties}
    >
      <MapLibre
        key={contexts}
        mapStyle={basemap.style}
        // A diff leaves our layers under the new style's background until all of its tiles have come.
        styleDiffing={false}
        initialViewState={{ latitude: lat, longitude: lon, zoom, padding }}
        canvasContextAttributes={{ antialias: true }}
        locale={{ "Map.Title": label }}
        maxZoom={21}
        maxPitch={0}
        dragRotate={false}
        attributionControl={false}
        cursor={cursor ?? (tooltip ? "pointer" : "grab")}
        onMoveStart={() => {
          setIsMoving(true);
          setTooltip(undefined);
        }}
        onMoveEnd={() => setIsMoving(false)}
        onSourceData={basemap.onSourceData}
        onError={(event) =>
          event.target
            ? basemap.onError(event)
            : setFault("This browser cannot draw the map, which needs WebGL 2. The list still works.")
        }
      >
        <ViewReporter mapView={mapView} onContextRestored={() => setContexts((count) => count + 1)} />
        <AttributionControl position="bottom-right" compact />
        <ScaleControl position="bottom-right" unit={units === "km" ? "metric" : "imperial"} />
        <DeckOverlay layers={layers} onHover={hover} onClick={(info) => onClick?.(info)} onDrawn={setDrawn} />
        {children}
      </MapLibre>
      {fault && <p className="absolute inset-0 grid place-items-center text-muted">{fault}</p>}
      {tooltip && <MapTooltip {...tooltip} />}
    </div>
  );
}
