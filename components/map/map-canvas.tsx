import type { Layer, PickingInfo } from "@deck.gl/core";
import { MapLibreOverlay } from "@deck.gl/maplibre";
import { AttributionControl, Map as MapLibre, type MapRef, ScaleControl, useControl } from "@vis.gl/react-maplibre";
import { setWorkerUrl } from "maplibre-gl";
import { type CSSProperties, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { UnitSystem } from "@/lib/units";
import { useTheme } from "../ui/use-theme";
import { useBasemap } from "./use-basemap";
import type { MapView } from "./use-map-view";

if (typeof window !== "undefined")
  setWorkerUrl(new URL("maplibre-gl/dist/maplibre-gl-worker.mjs", import.meta.url).href);

const UNITED_STATES = { lat: 38.5, lon: -96, zoom: 3 };

interface MapCanvasProps {
  mapView: MapView;
  layers: Layer[];
  units: UnitSystem;
  label?: string;
  /** The lines of the tooltip for what is under the pointer; the first is its title. */
  tooltipFor?(info: PickingInfo): string[] | undefined;
  onHover?(info: PickingInfo): void;
  onClick?(info: PickingInfo): void;
  /** Markers, which move with the map. */
  children?: ReactNode;
}

/** deck.gl's layers over a MapLibre basemap. */
export function MapCanvas({
  mapView,
  layers,
  units,
  label = "Map",
  tooltipFor,
  onHover,
  onClick,
  children,
}: MapCanvasProps): ReactNode {
  const map = useRef<MapRef>(null);
  const { style, dropStreets } = useBasemap(useTheme()[0]);
  const [tooltip, setTooltip] = useState<{ x: number; y: number; lines: string[] }>();
  const [fault, setFault] = useState<string>();
  const { lat, lon, zoom } = mapView.initial ?? UNITED_STATES;
  const { padding } = mapView;
  const settle = (hasMoved: boolean): void => void (map.current && mapView.onSettled(map.current, hasMoved));
  useEffect(() => void map.current?.setPadding(padding), [padding]);

  function hover(info: PickingInfo): void {
    const lines = tooltipFor?.(info);
    setTooltip(lines && { x: info.x, y: info.y, lines });
    onHover?.(info);
  }

  return (
    <div
      className="absolute inset-0 [&_.maplibregl-ctrl-bottom-right]:right-(--covered)!"
      style={{ "--covered": `${Math.max(0, padding.right - 10)}px` } as CSSProperties}
    >
      <MapLibre
        ref={map}
        mapStyle={style}
        initialViewState={{ latitude: lat, longitude: lon, zoom, padding }}
        canvasContextAttributes={{ antialias: true }}
        locale={{ "Map.Title": label }}
        maxZoom={21}
        maxPitch={0}
        dragRotate={false}
        attributionControl={false}
        cursor={tooltip ? "pointer" : "grab"}
        onStyleData={() => !mapView.view && settle(false)}
        onLoad={({ target }) => {
          target.touchZoomRotate.disableRotation();
          target.keyboard.disableRotation();
        }}
        onMoveStart={() => setTooltip(undefined)}
        onMoveEnd={() => mapView.view && settle(true)}
        onError={(event) =>
          event.target
            ? dropStreets()
            : setFault("This browser cannot draw the map, which needs WebGL 2. The list still works.")
        }
      >
        <AttributionControl position="bottom-right" compact />
        <ScaleControl position="bottom-right" unit={units === "km" ? "metric" : "imperial"} />
        {mapView.view && <DeckOverlay layers={layers} onHover={hover} onClick={(info) => onClick?.(info)} />}
        {children}
      </MapLibre>
      {fault && <p className="absolute inset-0 grid place-items-center text-muted">{fault}</p>}
      {tooltip && (
        <div
          role="tooltip"
          className="panel pointer-events-none absolute z-20 max-w-64 -translate-x-1/2 -translate-y-full rounded-lg px-2.5 py-1.5 text-xs"
          style={{ left: tooltip.x, top: tooltip.y - 16 }}
        >
          <p className="font-semibold">{tooltip.lines[0]}</p>
          <p className="whitespace-pre-line text-muted">{tooltip.lines.slice(1).join("\n")}</p>
        </div>
      )}
    </div>
  );
}

function DeckOverlay({
  layers,
  onHover,
  onClick,
}: Required<Pick<MapCanvasProps, "layers" | "onHover" | "onClick">>): null {
  const hover = useEffectEvent(onHover);
  const click = useEffectEvent(onClick);
  const overlay = useControl(() => new MapLibreOverlay({ interleaved: true, pickingRadius: 4 }));
  useEffect(() => overlay.setProps({ onHover: (info) => hover(info), onClick: (info) => click(info) }), [overlay]);

  // Any new prop redraws the whole map, so a render that changed no layer must not set one.
  const drawn = useRef<typeof layers>([]);
  useEffect(() => {
    if (layers.length === drawn.current.length && layers.every((layer, index) => layer === drawn.current[index]))
      return;
    drawn.current = layers;
    // deck.gl cannot take back a layer object that it has once let go, as happens when one is hidden.
    overlay.setProps({ layers: layers.map((layer) => layer.clone({})) });
  }, [overlay, layers]);
  return null;
}
