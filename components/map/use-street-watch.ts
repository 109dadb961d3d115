import type { ErrorEvent, MapSourceDataEvent } from "@vis.gl/react-maplibre";
import type { StyleSpecification } from "maplibre-gl";
import { useEffect, useEffectEvent, useMemo } from "react";

/** How long streets may take to send their first tile. */
const PATIENCE_MS = 15_000;

/** MapLibre adds these to an error that comes from a source. */
type MapError = ErrorEvent & { sourceId?: string; tile?: unknown };

export interface StreetWatch {
  onSourceData(event: MapSourceDataEvent): void;
  onError(event: MapError): void;
}

/**
 * Calls `onFailed` if the streets on show are of no use: their style is not valid, one of their sources
 * fails as a whole, or no tile ever comes. A lost tile, sprite or font only leaves a gap.
 */
export function useStreetWatch(streets: StyleSpecification | undefined, onFailed: () => void): StreetWatch {
  const working = useMemo(() => streets && new Set<string>(), [streets]);
  const fail = useEffectEvent(onFailed);
  useEffect(() => {
    if (!working) return;
    let timer: number | undefined;
    // A hidden tab loads no tiles and has no frames, so its wait starts when it is shown.
    const frame = requestAnimationFrame(() => {
      timer = window.setTimeout(() => working.size === 0 && fail(), PATIENCE_MS);
    });
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, [working]);

  return {
    onSourceData({ sourceId, tile }) {
      if (tile) working?.add(sourceId);
    },
    onError({ target: map, sourceId, tile }) {
      if (!working) return;
      const hasFailed =
        sourceId === undefined
          ? map.getLayersOrder().length === 0
          : !working.has(sourceId) && (!tile || map.isSourceLoaded(sourceId));
      if (hasFailed) onFailed();
    },
  };
}
