import { X } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "@/lib/format";
import type { Site, SiteBillboard } from "@/lib/map-data";
import { billboardRef } from "@/lib/search-result";
import type { Answer } from "../data/use-answer";
import type { Focus } from "../search/use-focus";
import type { Search } from "../search/use-search";
import { BillboardDetails } from "./billboard-details";

interface SiteCardProps {
  site: Site;
  billboard: SiteBillboard;
  search: Search;
  answer: Answer;
  focus: Focus;
}

/** The selected billboard, with a choice of the others that share its coordinate. */
export function SiteCard({ site, billboard, search, answer, focus }: SiteCardProps): ReactNode {
  const rankOf = (other: SiteBillboard): string => {
    const ranked = answer.ranking.billboards.find((row) => billboardRef(row) === billboardRef(other));
    return ranked ? `#${formatCount(ranked.rank)} ` : "";
  };
  return (
    <section
      aria-label="Selected billboard"
      className="panel pointer-events-auto flex max-h-full w-78 max-w-full flex-col"
      onKeyDown={({ key }) => key === "Escape" && focus.select(null)}
    >
      <div className="flex items-center gap-2 py-2 pr-2 pl-3">
        <h2 className="grow truncate text-sm font-semibold">
          {rankOf(billboard)}
          {billboard.name || billboard.id}
        </h2>
        <button type="button" className="icon-button" aria-label="Close" onClick={() => focus.select(null)}>
          <X />
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div tabIndex={0} className="space-y-2.5 overflow-y-auto px-3 pb-3">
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
                  {rankOf(other)}
                  {[other.id, other.format].filter(Boolean).join(" · ")}
                </option>
              ))}
            </select>
          </label>
        )}
        <BillboardDetails
          billboard={billboard}
          answer={answer}
          totals={search.totals.isPlaceholderData ? undefined : search.totals.data}
          units={search.url.units}
        />
      </div>
    </section>
  );
}
