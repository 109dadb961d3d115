import { useState } from "react";
import type { Dataset } from "@/lib/dataset";
import type { LatLon } from "@/lib/geo/bounds";
import type { Point } from "@/lib/point";
import type { Stamp } from "@/lib/team";
import { useOperation } from "../data/use-operation";

/** The point being added or changed. */
export interface Draft {
  dataset: Dataset;
  /** Absent for a new point. */
  key?: number;
  at: LatLon;
}

export interface Editor {
  draft: Draft | undefined;
  open(draft: Draft | undefined): void;
  moveTo(at: LatLon): void;
}

export function useEditor(): Editor {
  const [draft, open] = useState<Draft>();
  return { draft, open, moveTo: (at) => open((now) => now && { ...now, at }) };
}

/** A stored row in full. A key always names the same values, since an edit gives a new key. */
export function useStoredPoint({ dataset: { kind, id, version }, key }: Omit<Draft, "at">): {
  point: Point | undefined;
  edited: Stamp | undefined;
  error: Error | null;
} {
  const query = useOperation("point", key === undefined ? undefined : { kind, name: id, version, key });
  const stored = query.isPlaceholderData ? undefined : query.data;
  return { point: stored?.point, edited: stored?.edited, error: query.error };
}
