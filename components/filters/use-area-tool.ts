import { useState } from "react";
import type { DatasetKind } from "@/lib/dataset-kind";
import type { LatLon } from "@/lib/geo/bounds";

/** The area being drawn, and what it will limit. */
export interface AreaDraft {
  kind: DatasetKind;
  corners: LatLon[];
}

export interface AreaTool {
  draft: AreaDraft | undefined;
  change(draft: AreaDraft | undefined): void;
}

export function useAreaTool(): AreaTool {
  const [draft, change] = useState<AreaDraft>();
  return { draft, change };
}
