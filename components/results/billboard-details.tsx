import type { ReactNode } from "react";
import { describeAvailability } from "@/lib/availability";
import type { Dataset } from "@/lib/dataset";
import { findByRef } from "@/lib/dataset-refs";
import { findSetupCost, formatRate } from "@/lib/describe-offer";
import { describeNearest } from "@/lib/describe-places";
import { FIELDS, listStatedOffers, type OfferField } from "@/lib/fields";
import { isUnconfirmed, UNCONFIRMED } from "@/lib/flight";
import { formatMoney, formatStamp } from "@/lib/format";
import { hasOwnRadii } from "@/lib/radius-rule";
import { roundParts, type ScoreParts, scoreParts } from "@/lib/score";
import type { OtherOffer } from "@/lib/search-result";
import type { SiteBillboard } from "@/lib/site";
import { getCycle } from "@/lib/terms";
import { formatLength } from "@/lib/units";
import { useOperation } from "../data/use-operation";
import type { Search } from "../search/use-search";
import { type Fact, FactList } from "../ui/fact-list";
import { ScoreBar } from "./score-bar";

interface BillboardDetailsProps {
  billboard: SiteBillboard;
  search: Search;
  currency: string;
}

/** The rest of what is known of one billboard, and its score. */
export function BillboardDetails({ billboard, search, currency }: BillboardDetailsProps): ReactNode {
  const { reach, cost, nearest, otherOffers, planned, isFromPlan } = billboard;
  const { answer, searched, url } = search;
  const findSeller = (name: string): Partial<Dataset> => findByRef(searched, "billboards", name) ?? {};
  const seller = isFromPlan ? {} : findSeller(billboard.dataset);
  const { kind, id, version, lastEdit } = seller;
  const stored = useOperation(
    "point",
    kind && id && lastEdit ? { kind, name: id, version, key: billboard.key } : undefined,
  );
  const edited = stored.isPlaceholderData ? undefined : stored.data?.edited;
  const offer = { ...billboard, setupCost: findSetupCost(billboard, seller.terms) ?? null };
  const describeOther = ({ dataset, id, cost }: OtherOffer): string =>
    `${dataset}, as ${id}${cost === null ? "" : ` at ${formatRate(cost, getCycle(findSeller(dataset)), currency)}`}`;
  const values = { reach, cost, radiusShare: nearest?.radiusShare };
  const parts = answer && !isFromPlan && scoreParts(values, answer.request, answer.ranking.ranges);
  const facts: Fact[] = [
    ["Source", isFromPlan && "As the plan has it. Its dataset has since changed or gone."],
    ["Nearest place", nearest && `${formatLength(nearest.distanceM, url.units)} to ${describeNearest(nearest)}`],
    [
      "Its radius",
      answer &&
        hasOwnRadii(answer.request) &&
        !!nearest?.nearestPlaceRadiusM &&
        formatLength(nearest.nearestPlaceRadiusM, url.units),
    ],
    ["List price", planned && cost !== null && formatRate(cost, getCycle(seller), currency)],
    ...listStatedOffers(offer).map(
      (field): Fact => [FIELDS[field].label, showOffer(field, offer[field] ?? "", currency)],
    ),
    ["Availability", answer && isUnconfirmed(answer.request, billboard) && UNCONFIRMED],
    ["Also offered by", otherOffers?.map(describeOther).join("; ")],
    ["Id", billboard.id],
    ["Format", billboard.format],
    ["Vendor", billboard.vendor],
    ["Market", billboard.market],
    ["Dataset", url.billboards.length > 1 && billboard.dataset],
    ["Position", `${billboard.lat}, ${billboard.lon}`],
    ...billboard.extra,
    ["Edited", edited && formatStamp(edited.at, edited.by)],
  ];
  return (
    <div className="space-y-2.5">
      <FactList facts={facts} />
      {parts && <ScoreSum parts={parts} weighsCloseness={!!answer.request.closenessWeight} />}
    </div>
  );
}

function ScoreSum({ parts, weighsCloseness }: { parts: ScoreParts; weighsCloseness: boolean }): ReactNode {
  const { reach, cost, closeness } = roundParts(parts);
  return (
    <div className="space-y-1">
      <p className="text-xs text-muted">
        <strong className="font-semibold text-ink">Score {(reach + cost + closeness).toFixed(1)}</strong> ={" "}
        {reach.toFixed(1)} from reach + {cost.toFixed(1)} from cost
        {weighsCloseness && ` + ${closeness.toFixed(1)} from closeness`}
      </p>
      <ScoreBar parts={parts} />
    </div>
  );
}

function showOffer(field: OfferField, value: string | number, currency: string): ReactNode {
  if (typeof value === "number") return formatMoney(value, currency);
  if (FIELDS[field].type === "dates") return describeAvailability(value);
  if (field !== "photo" || !/^https?:\/\/\S+$/i.test(value)) return value;
  return (
    <a href={value} target="_blank" rel="noopener noreferrer" className="underline">
      {value}
    </a>
  );
}
