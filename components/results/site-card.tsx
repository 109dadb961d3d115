import type { ReactNode } from "react";
import { findByRef } from "@/lib/dataset-refs";
import { formatCount } from "@/lib/format";
import type { Site, SiteBillboard } from "@/lib/map-data";
import { billboardRef } from "@/lib/search-result";
import { getCycle } from "@/lib/terms";
import type { Answer } from "../data/use-answer";
import { PointTools } from "../edit/point-tools";
import type { Editor } from "../edit/use-editor";
import { BillboardChoices } from "../plan/billboard-choices";
import type { Planner } from "../plan/use-planner";
import type { Focus } from "../search/use-focus";
import type { Search } from "../search/use-search";
import { MapCard } from "../ui/map-card";
import { BillboardDetails } from "./billboard-details";

interface SiteCardProps {
  site: Site;
  billboard: SiteBillboard;
  search: Search;
  answer: Answer;
  focus: Focus;
  editor: Editor;
  planner: Planner;
}

/** The selected billboard, with a choice of the others that share its coordinate. */
export function SiteCard({ site, billboard, search, answer, focus, editor, planner }: SiteCardProps): ReactNode {
  const dataset = findByRef(search.searched, "billboards", billboard.dataset);
  const close = (): void => focus.select(null);
  const formatRank = (other: SiteBillboard): string => {
    const ranked = answer.ranking.billboards.find((row) => billboardRef(row) === billboardRef(other));
    return ranked ? `#${formatCount(ranked.rank)} ` : "";
  };
  return (
    <MapCard
      label="Selected billboard"
      title={formatRank(billboard) + (billboard.name || billboard.id)}
      tools={
        dataset && (
          <PointTools
            editor={editor}
            row={{ dataset, key: billboard.key, at: { lat: billboard.lat, lon: billboard.lon } }}
            id={billboard.id}
            onRemoved={close}
          />
        )
      }
      onClose={close}
    >
      {site.count > 1 && (
        <label className="grid gap-1 text-xs text-muted">
          {formatCount(site.count)} billboards stand here
          {site.count > site.billboards.length && `; the first ${formatCount(site.billboards.length)} are listed`}
          <select
            className="field text-ink"
            value={billboardRef(billboard)}
            onChange={({ target }) => focus.select(billboard, target.value)}
          >
            {site.billboards.map((other) => (
              <option key={billboardRef(other)} value={billboardRef(other)}>
                {formatRank(other)}
                {[other.id, other.format].filter(Boolean).join(" · ")}
              </option>
            ))}
          </select>
        </label>
      )}
      <div className="flex items-center justify-between pt-0.5 text-xs text-muted">
        For the plan <BillboardChoices billboard={billboard} planner={planner} cycle={getCycle(dataset ?? {})} />
      </div>
      <BillboardDetails
        billboard={billboard}
        answer={answer}
        datasets={search.searched}
        totals={search.totals.isPlaceholderData ? undefined : search.totals.data}
        units={search.url.units}
      />
    </MapCard>
  );
}
