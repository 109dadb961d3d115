import { useMap } from "@vis.gl/react-maplibre";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import { type Pixel, simplifyOutline } from "@/lib/geo/simplify-outline";

/** Of the 200 that an area may have, a few are left for splitting edges that go far round the Earth. */
const MAX_CORNERS = 190;

interface OutlinePadProps {
  /** Whether every drag draws. Otherwise only one with Shift does. */
  takesDrags: boolean;
  /** The corners' longitudes run on past ±180. */
  onOutline(corners: LatLon[]): void;
}

/** As a child of a map, lets a mouse or a finger draw a freehand outline on it. Escape drops one that is half drawn. */
export function OutlinePad({ takesDrags, onOutline }: OutlinePadProps): ReactNode {
  const map = useMap().current;
  const [drawn, setDrawn] = useState<Pixel[]>([]);
  const finish = useEffectEvent(onOutline);

  useEffect(() => {
    if (!map) return;
    const container = map.getContainer();
    const mounted = new AbortController();
    let drag: AbortController | undefined;
    const stop = (): void => {
      drag?.abort();
      drag = undefined;
      setDrawn([]);
    };
    function start(down: PointerEvent): void {
      if (!(takesDrags || down.shiftKey) || down.button !== 0 || drag) return;
      // So the map neither pans nor takes it for a click.
      down.preventDefault();
      down.stopPropagation();
      container.setPointerCapture(down.pointerId);
      const { left, top } = container.getBoundingClientRect();
      const line: Pixel[] = [];
      const extend = ({ pointerId, clientX, clientY }: PointerEvent): void => {
        if (pointerId !== down.pointerId) return;
        line.push([clientX - left, clientY - top]);
        setDrawn([...line]);
      };
      const end = ({ pointerId }: PointerEvent): void => {
        if (pointerId !== down.pointerId || !map) return;
        stop();
        const corners = simplifyOutline(line, MAX_CORNERS).map((pixel) => map.unproject(pixel));
        if (corners.length >= 3) finish(corners.map(({ lat, lng }) => ({ lat, lon: lng })));
      };
      extend(down);
      drag = new AbortController();
      const { signal } = drag;
      container.addEventListener("pointermove", extend, { signal });
      container.addEventListener("pointerup", end, { signal });
      container.addEventListener("pointercancel", stop, { signal });
      addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
    }
    container.addEventListener("pointerdown", start, { capture: true, signal: mounted.signal });
    return () => {
      mounted.abort();
      stop();
    };
  }, [map, takesDrags]);

  if (!takesDrags && drawn.length === 0) return null;
  return (
    <svg aria-hidden className="absolute inset-0 size-full cursor-crosshair touch-none">
      <polygon
        points={drawn.join(" ")}
        className="fill-accent/10 stroke-accent stroke-2"
        strokeDasharray="5 4"
        strokeLinejoin="round"
      />
    </svg>
  );
}
