import { ScatterplotLayer } from "@deck.gl/layers";
import { type ReactNode, useEffect } from "react";
import { boundsOfPoints, type LatLon } from "@/lib/geo/bounds";
import { ON_TOP, toPosition } from "../map/layers/map-layer";
import { MapBoundary } from "../map/map-boundary";
import { MapCanvas } from "../map/map-canvas";
import { PALETTES, rampColour } from "../map/palette";
import { useMapView } from "../map/use-map-view";
import { useTheme } from "../ui/use-theme";

/** Swapped or misread coordinates are plain to see on a map. */
export function PreviewMap({ points }: { points: LatLon[] }): ReactNode {
  const mapView = useMapView({ isInset: true });
  const { camera } = mapView;
  const { ramp, paper } = PALETTES[useTheme()[0]];
  useEffect(() => {
    if (points.length > 0) camera?.fit(boundsOfPoints(points), 11);
  }, [camera, points]);
  const dots = new ScatterplotLayer<LatLon>({
    ...ON_TOP,
    id: "preview",
    data: points,
    getPosition: toPosition,
    radiusUnits: "pixels",
    getRadius: points.length > 100 ? 2.5 : 5,
    getFillColor: rampColour(ramp, 0.55),
    stroked: points.length <= 100,
    getLineColor: paper,
    lineWidthMinPixels: 1,
  });
  return (
    <div className="relative min-h-40 grow overflow-hidden rounded-lg border border-line">
      <MapBoundary>
        <MapCanvas mapView={mapView} layers={[dots]} units="km" label="Preview" />
      </MapBoundary>
    </div>
  );
}
