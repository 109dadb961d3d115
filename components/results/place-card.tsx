import type { ReactNode } from "react";
import type { Dataset } from "@/lib/dataset";
import { PointTools } from "../edit/point-tools";
import { type Editor, useStoredPoint } from "../edit/use-editor";
import { FactList } from "../ui/fact-list";
import { MapCard } from "../ui/map-card";

interface PlaceCardProps {
  dataset: Dataset;
  rowKey: number;
  /** Undefined for a place that the map has not loaded, or that is not chosen. */
  radius: string | undefined;
  editor: Editor;
  onClose(): void;
}

export function PlaceCard({ dataset, rowKey, radius, editor, onClose }: PlaceCardProps): ReactNode {
  const { point } = useStoredPoint({ dataset, key: rowKey });
  if (!point) return null;
  const { id, name, brand, category, market, lat, lon, extra } = point;
  return (
    <MapCard
      label="Selected place"
      title={name || brand || category || "Place"}
      tools={
        <PointTools editor={editor} row={{ dataset, key: rowKey, at: { lat, lon } }} id={id} onRemoved={onClose} />
      }
      onClose={onClose}
    >
      <FactList
        facts={[
          ["Search radius", radius],
          ["Id", id],
          ["Brand", brand],
          ["Category", category],
          ["Market", market],
          ["Position", `${lat}, ${lon}`],
          ...Object.entries(extra),
        ]}
      />
    </MapCard>
  );
}
