import { useMutation } from "@tanstack/react-query";
import { Maximize, Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { Question } from "@/lib/search-request";
import { callOperation } from "../data/call-operation";
import { CitySearch } from "./city-search";
import type { MapView } from "./use-map-view";

interface MapFrameProps {
  mapView: MapView;
  /** Whose billboards "whole country" shows. */
  question: Question | undefined;
  isDemo: boolean;
  tools?: ReactNode;
  card?: ReactNode;
  legend: ReactNode;
  /** Given while the listed billboards are all out of view. */
  onShowBest?: (() => void) | undefined;
}

/** The controls that float over the open part of the map. */
export function MapFrame({
  mapView: { camera, padding },
  question,
  isDemo,
  tools,
  card,
  legend,
  onShowBest,
}: MapFrameProps): ReactNode {
  const showAll = useMutation({
    mutationFn: (asked: Question) => callOperation("mapExtent", asked),
    onSuccess: (bounds) => camera?.fit(bounds),
  });
  const button = "button pointer-events-auto shadow-sm";
  return (
    <div
      className="pointer-events-none absolute inset-y-2 z-10 flex flex-col gap-2 lg:inset-y-3"
      style={{ left: padding.left || 8, right: padding.right || 8 }}
    >
      <div className="flex gap-2">
        <CitySearch onPick={(city) => camera?.flyTo(city)} />
        <button
          type="button"
          className={button}
          hidden={!question}
          onClick={() => question && showAll.mutate(question)}
        >
          <Maximize /> <span className="max-sm:sr-only">{isDemo ? "Whole country" : "All billboards"}</span>
        </button>
        {tools}
        <button
          type="button"
          className={`${button} ml-auto w-8 px-0`}
          aria-label="Zoom out"
          onClick={() => camera?.zoomBy(-1)}
        >
          <Minus />
        </button>
        <button
          type="button"
          className={`${button} -ml-1 w-8 px-0`}
          aria-label="Zoom in"
          onClick={() => camera?.zoomBy(1)}
        >
          <Plus />
        </button>
      </div>
      <div className="relative min-h-0 grow">
        {onShowBest && (
          <button
            type="button"
            className={`${button} button-primary absolute left-1/2 -translate-x-1/2 rounded-full`}
            onClick={onShowBest}
          >
            The best are elsewhere: show them
          </button>
        )}
        <div className="absolute inset-0 flex items-end max-xl:bottom-8">{legend}</div>
        <div className="absolute inset-0 bottom-14 flex items-start justify-end max-lg:bottom-0">{card}</div>
      </div>
    </div>
  );
}
