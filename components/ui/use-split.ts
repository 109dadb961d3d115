import { createContext, type RefObject, useRef, useState } from "react";
import {
  type GroupImperativeHandle,
  type GroupProps,
  type Layout,
  useDefaultLayout,
  useGroupRef,
} from "react-resizable-panels";
import { browserStorage } from "./browser-storage";

/** Down to its toolbar, sharing the window with the map, or filling it. */
type GridSize = "folded" | "shared" | "full";

/** How the map and what lies below it divide the window. */
export interface Split {
  size: GridSize;
  resize(size: GridSize): void;
}

export const SplitContext = createContext<Split | undefined>(undefined);

export const TOOLBAR_PIXELS = 40;

type GroupSettings = Pick<GroupProps, "defaultLayout" | "onLayoutChange" | "onLayoutChanged"> & {
  groupRef: RefObject<GroupImperativeHandle | null>;
};

/** For a group of the panels "upper" and "lower". `lowerPercent` holds until the user has moved the handle. */
export function useSplit(id: string, lowerPercent: number): [Split, GroupSettings] {
  const groupRef = useGroupRef();
  const stored = useDefaultLayout({ id, storage: browserStorage });
  const [size, setSize] = useState<GridSize>("shared");
  const sharedPercent = useRef<number>(undefined);

  function measure({ upper, lower }: Layout): GridSize {
    if (lower === undefined) return "shared";
    if (upper === 0) return "full";
    return (lower / 100) * innerHeight < 2 * TOOLBAR_PIXELS ? "folded" : "shared";
  }
  function resize(next: GridSize): void {
    const lower = { folded: 0, shared: sharedPercent.current ?? lowerPercent, full: 100 }[next];
    groupRef.current?.setLayout({ upper: 100 - lower, lower });
  }
  return [
    { size, resize },
    {
      groupRef,
      defaultLayout: stored.defaultLayout,
      onLayoutChange: (layout) => void setSize(measure(layout)),
      onLayoutChanged(layout, meta) {
        if (measure(layout) === "shared") sharedPercent.current = layout.lower;
        stored.onLayoutChanged(layout, meta);
      },
    },
  ];
}
