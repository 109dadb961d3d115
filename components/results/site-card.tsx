import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";
import { findByRef } from "@/lib/dataset-refs";
import { abbreviateCycle } from "@/lib/describe-offer";
import { parseFacing } from "@/lib/facing";
import { formatCount, formatMoney } from "@/lib/format";
import type { Period } from "@/lib/period";
import { computeCpm } from "@/lib/score";
import { billboardRef } from "@/lib/search-result";
import type { Site, SiteBillboard } from "@/lib/site";
import { buildStreetViewUrl } from "@/lib/street-view";
import { getCycle, toCycleRate } from "@/lib/terms";
import { formatLength, type UnitSystem } from "@/lib/units";
import { PointTools } from "../edit/point-tools";
import type { Editor } from "../edit/use-editor";
import { BillboardChoices } from "../plan/billboard-choices";
import type { BriefProps } from "../plan/use-planner";
import type { Focus } from "../search/use-focus";
import { MapCard } from "../ui/map-card";
import { SiteChooser } from "../why/site-chooser";
import { WhySection } from "../why/why-section";
import { BillboardDetails } from "./billboard-details";
import { BillboardPhoto } from "./billboard-photo";

interface SiteCardProps extends BriefProps {
  site: Site;
  billboard: SiteBillboard;
  focus: Focus;
  editor: Editor;
}

/** The selected billboard, with a choice of the others that share its coordinate. */
export function SiteCard({ site, billboard, search, focus, editor, planner }: SiteCardProps): ReactNode {
  const { id, key, lat, lon, planned, isFromPlan } = billboard;
  const dataset = isFromPlan ? undefined : findByRef(search.searched, "billboards", billboard.dataset);
  const cycle = getCycle(dataset ?? {});
  const close = (): void => focus.select(null);
  const number = planner.source ? planned?.number : billboard.rank;
  const from = isFromPlan ? planner.plan : search.answer?.ranking;
  const identity = [billboard.name && id, billboard.vendor, billboard.format].filter(Boolean).join(" · ");
  return (
    <MapCard
      label="Selected billboard"
      title={(number ? `#${formatCount(number)} ` : "") + (billboard.name || id)}
      tools={
        dataset && <PointTools editor={editor} row={{ dataset, key, at: { lat, lon } }} id={id} onRemoved={close} />
      }
      onClose={close}
    >
      {identity && (
        <p title={identity} className="truncate text-xs text-muted">
          {identity}
        </p>
      )}
      <dl className="grid grid-cols-[repeat(4,auto)] justify-between gap-x-2">
        {listFigures(billboard, cycle, planner.currency, search.url.units).map(([label, value]) => (
          <div key={label} className="flex flex-col-reverse justify-end">
            <dt className="text-[11px] text-muted">{label}</dt>
            <dd className="text-sm font-semibold tracking-tight">{value || "–"}</dd>
          </div>
        ))}
      </dl>
      {site.count > 1 && (
        <SiteChooser
          {...{ site, billboard }}
          currency={planner.currency}
          onPick={(ref) => focus.select(billboard, ref)}
        />
      )}
      <div className="flex items-center justify-between text-xs text-muted">
        For the plan <BillboardChoices billboard={billboard} planner={planner} cycle={cycle} />
      </div>
      {from && <BillboardPhoto billboard={billboard} from={from} plan={isFromPlan ? planner.source : undefined} />}
      <a
        className="link flex min-h-6 w-fit items-center gap-1 text-xs"
        href={buildStreetViewUrl(billboard, parseFacing(billboard.facing ?? ""))}
        target="_blank"
        rel="noopener noreferrer"
      >
        Street View <ExternalLink className="size-3!" />
      </a>
      <WhySection key={billboardRef(billboard)} {...{ billboard, search, planner }} />
      <BillboardDetails billboard={billboard} search={search} currency={planner.currency} />
    </MapCard>
  );
}

function listFigures(billboard: SiteBillboard, cycle: Period, currency: string, units: UnitSystem): [string, string][] {
  const { reach, cost, planned, nearest, broken } = billboard;
  const price = planned?.price ?? (cost === null ? null : toCycleRate(cost, cycle));
  const cpm = planned ? planned.cpm : computeCpm(billboard);
  const distanceM = nearest?.distanceM ?? broken.find((rule) => rule.kind === "range")?.nearest?.distanceM;
  return [
    ["Weekly impressions", reach === null ? "" : formatCount(reach)],
    [planned ? "Plan price" : `Price${abbreviateCycle(cycle)}`, price === null ? "" : formatMoney(price, currency)],
    ["CPM", cpm === null ? "" : formatMoney(cpm, currency, "rate")],
    ["Distance", distanceM === undefined ? "" : formatLength(distanceM, units)],
  ];
}
