import type { ReactNode } from "react";
import type { Dataset } from "@/lib/dataset";
import { PointTools } from "../edit/point-tools";
import { type Editor, useStoredPoint } from "../edit/use-editor";
import { FactList } from "../ui/fact-list";
import { MapCard } from "../ui/map-card";

export function PlaceCard({
  dataset,
  rowKey,
  editor,
  onClose,
}: {
  dataset: Dataset;
  rowKey: number;
  editor: Editor;
  onClose(): void;
}): ReactNode {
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
