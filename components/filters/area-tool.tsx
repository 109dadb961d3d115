import type { ReactNode } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import { MapCard } from "../ui/map-card";
import { Segmented } from "../ui/segmented";
import type { AreaDraft } from "./use-area-tool";

const KINDS = [
  { value: "billboards", label: "Billboards" },
  { value: "places", label: "Places" },
] as const;

interface AreaCardProps {
  draft: AreaDraft;
  onChange(draft: AreaDraft): void;
  onUseView(): void;
  onDone(area: LatLon[] | undefined): void;
}

export function AreaCard({ draft: { kind, corners }, onChange, onUseView, onDone }: AreaCardProps): ReactNode {
  return (
    <MapCard label="Area" title={`Limit ${kind} to an area`} onClose={() => onDone(undefined)}>
      <Segmented
        label="What to limit"
        options={KINDS}
        value={kind}
        onChange={(next) => onChange({ kind: next, corners })}
      />
      <p className="text-muted">Click the map at each corner, or take what is in view.</p>
      <div className="flex justify-end gap-2 py-0.5">
        <button type="button" className="button" onClick={onUseView}>
          Use this view
        </button>
        <button
          type="button"
          className="button button-primary"
          disabled={corners.length < 3}
          onClick={() => onDone(corners)}
        >
          Use these corners
        </button>
      </div>
    </MapCard>
  );
}
