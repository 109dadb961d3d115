import { ChevronDown, ChevronUp, Maximize2, Minimize2 } from "lucide-react";
import { type ReactNode, use } from "react";
import { useIsWide } from "./use-media-query";
import { SplitContext } from "./use-split";

/** For the end of the grid's toolbar, which is all that shows of a folded grid: see `TOOLBAR_PIXELS`. */
export function GridSizeButtons(): ReactNode {
  const split = use(SplitContext);
  const isWide = useIsWide();
  if (!split) return null;
  const [isFull, isFolded] = [split.size === "full", split.size === "folded"];
  const fill = isFull ? "Show the map again" : "Fill the window with the grid";
  const fold = isFolded ? "Unfold the grid" : "Fold the grid";
  return (
    <div className="flex shrink-0">
      <button
        type="button"
        className="icon-button"
        aria-label={fill}
        title={fill}
        onClick={() => split.resize(isFull ? "shared" : "full")}
      >
        {isFull ? <Minimize2 /> : <Maximize2 />}
      </button>
      {isWide && (
        <button
          type="button"
          className="icon-button"
          aria-label={fold}
          title={fold}
          onClick={() => split.resize(isFolded ? "shared" : "folded")}
        >
          {isFolded ? <ChevronUp /> : <ChevronDown />}
        </button>
      )}
    </div>
  );
}
