import { type ReactNode, useState } from "react";
import { FEW_BILLBOARDS } from "@/lib/by-place";
import type { Dataset } from "@/lib/dataset";
import { counted, formatStamp } from "@/lib/format";
import { PointTools } from "../edit/point-tools";
import { type Editor, useStoredPoint } from "../edit/use-editor";
import type { ViewProps } from "../grid/by-place/billboard-line";
import { PlaceLines, type Slot } from "../grid/by-place/place-lines";
import { usePlace } from "../grid/by-place/use-place";
import { FactList } from "../ui/fact-list";
import { FailureNotice } from "../ui/failure-notice";
import { MapCard } from "../ui/map-card";
import { useSwap } from "../why/use-swap";

interface PlaceCardProps extends ViewProps {
  dataset: Dataset;
  rowKey: number;
  /** Undefined for a place that the map has not loaded, or that is not chosen. */
  radius: string | undefined;
  editor: Editor;
  onClose(): void;
}

export function PlaceCard({ dataset, rowKey, radius, editor, onClose, ...view }: PlaceCardProps): ReactNode {
  const { point, edited } = useStoredPoint({ dataset, key: rowKey });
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
      <PlaceBillboards key={`${rowKey} ${view.planner.isWanted}`} {...view} rowKey={rowKey} />
      <FactList
        facts={[
          ["Search radius", radius],
          ["Id", id],
          ["Brand", brand],
          ["Category", category],
          ["Market", market],
          ["Position", `${lat}, ${lon}`],
          ...Object.entries(extra),
          ["Edited", edited && formatStamp(edited.at, edited.by)],
        ]}
      />
    </MapCard>
  );
}

/** Nothing, for a place that is not among those chosen. */
function PlaceBillboards({ rowKey, ...view }: ViewProps & { rowKey: number }): ReactNode {
  const { planner } = view;
  const found = usePlace(view, !planner.isWanted || planner.sharesPlaces ? rowKey : undefined);
  const [slot, setSlot] = useState<Slot>();
  const swapper = useSwap(planner, () => setSlot(undefined));
  if (!found) return null;
  const place = planner.isWanted ? found : { ...found, billboards: found.billboards.slice(0, FEW_BILLBOARDS) };
  const title = planner.isWanted
    ? `${counted(place.count, "billboard")} in the plan`
    : counted(place.count, "match", "matches") + (place.count > FEW_BILLBOARDS ? `; the best ${FEW_BILLBOARDS}` : "");
  return (
    <div className="@container -mx-2 text-xs">
      <table className="block">
        <caption className="eyebrow block px-2 text-left">{title}</caption>
        <tbody className="block">
          <PlaceLines {...view} {...{ place, slot, swapper }} onSlot={setSlot} />
        </tbody>
      </table>
      <FailureNotice error={swapper.error} className="mx-2" />
    </div>
  );
}
