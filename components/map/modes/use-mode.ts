import { useEffect, useEffectEvent } from "react";
import { browse } from "./browse";
import { drawArea } from "./draw-area";
import { lasso } from "./lasso";
import type { MapContext, Mode } from "./mode";
import { placePoint } from "./place-point";

/** The first that is active has the pointer. */
const MODES = { lasso, drawArea, placePoint, browse } satisfies Record<string, Mode>;

export function useMode(context: MapContext): Mode {
  const mode = Object.values(MODES).find((each) => each.isActive(context)) ?? browse;
  const onKeyDown = useEffectEvent(({ key, target }: KeyboardEvent) => {
    // A field or a dialog handles Escape itself.
    if (key === "Escape" && !(target instanceof Element && target.closest("input, textarea, dialog")))
      mode.leave?.(context);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
  return mode;
}
