import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useMemo, useRef } from "react";
import { assignSlots } from "@/lib/colour-classes";
import type { Palette } from "../palette";
import {
  COLOUR_MODES,
  type Colourable,
  type Colouring,
  type ColourMode,
  colourByCategory,
  colourByQuantile,
} from "./colouring";

export function useColourMode(): [ColourMode, (mode: ColourMode) => void] {
  return useQueryState("colour", parseAsStringLiteral(COLOUR_MODES).withDefault("rank"));
}

/** Spreads the colours over the billboards in view. A vendor or a format keeps its colour from one view to the next. */
export function useColouring(
  shown: Colourable[] | undefined,
  mode: ColourMode,
  currency: string,
  palette: Palette,
): Colouring | undefined {
  const slots = useRef<Record<"vendor" | "format", string[]>>({ vendor: [], format: [] });
  return useMemo(() => {
    if (!shown) return undefined;
    if (mode === "rank" || mode === "cpm") return colourByQuantile(shown, mode, currency, palette);
    const labels = shown.flatMap((billboard) => billboard[mode] || []);
    slots.current[mode] = assignSlots(labels, slots.current[mode], palette.categories.length);
    return colourByCategory(shown, mode, slots.current[mode], palette);
  }, [shown, mode, currency, palette]);
}
