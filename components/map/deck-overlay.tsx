import type { Layer, PickingInfo } from "@deck.gl/core";
import { MapLibreOverlay } from "@deck.gl/maplibre";
import { useControl } from "@vis.gl/react-maplibre";
import { useEffect, useEffectEvent, useRef } from "react";

/** deck.gl would drop a press of over 250 ms, and on a busy machine its own picking takes longer than that. */
const LONGEST_CLICK_MS = 60_000;

interface DeckOverlayProps {
  layers: Layer[];
  onHover(info: PickingInfo): void;
  onClick(info: PickingInfo): void;
  /** Called with `layers` after each frame that draws them. From then on they answer the pointer. */
  onDrawn(layers: Layer[]): void;
}

export const isSameList = (a: Layer[], b: Layer[]): boolean =>
  a.length === b.length && a.every((layer, index) => layer === b[index]);

/** Draws layers among the basemap's own, or on top of them until the basemap has loaded. */
export function DeckOverlay({ layers, onHover, onClick, onDrawn }: DeckOverlayProps): null {
  const hover = useEffectEvent(onHover);
  const click = useEffectEvent(onClick);
  const report = useEffectEvent(onDrawn);
  const overlay = useControl(
    () =>
      new MapLibreOverlay({
        interleaved: true,
        pickingRadius: 4,
        eventRecognizerOptions: { click: { time: LONGEST_CLICK_MS } },
      }),
  );
  useEffect(() => overlay.setProps({ onHover: (info) => hover(info), onClick: (info) => click(info) }), [overlay]);

  // Any new prop redraws the whole map, so a render that changed no layer must not set one.
  const given = useRef<Layer[]>(undefined);
  useEffect(() => {
    if (given.current && isSameList(given.current, layers)) return;
    given.current = layers;
    // deck.gl cannot take back a layer object that it has once let go, as happens when one is hidden.
    const copies = layers.map((layer) => layer.clone({}));
    overlay.setProps({ layers: copies, onAfterRender: () => copies.every((copy) => copy.isLoaded) && report(layers) });
  }, [overlay, layers]);
  return null;
}
