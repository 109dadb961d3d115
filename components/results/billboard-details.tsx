import type { ReactNode } from "react";
import { describeAvailability } from "@/lib/availability";
import type { Dataset } from "@/lib/dataset";
import { findByRef } from "@/lib/dataset-refs";
import { findSetupCost, formatRate, nameCycle } from "@/lib/describe-offer";
import { describeNearest } from "@/lib/describe-places";
import { FIELDS, listStatedOffers, type OfferField } from "@/lib/fields";
import { findLeftoverField } from "@/lib/find-leftover-field";
import { isUnconfirmed, UNCONFIRMED } from "@/lib/flight";
import { formatCount, formatMoney } from "@/lib/format";
import type { SiteBillboard } from "@/lib/map-data";
import { hasOwnRadii } from "@/lib/radius-rule";
import { computeCpm, scoreParts } from "@/lib/score";
import type { OtherOffer, Totals } from "@/lib/search-result";
import { getCycle, toCycleRate } from "@/lib/terms";
import { formatLength, type UnitSystem } from "@/lib/units";
import type { Answer } from "../data/use-answer";
import { type Fact, FactList } from "../ui/fact-list";
import { againstMedian, ScoreBar } from "./score-bar";

interface BillboardDetailsProps {
  billboard: SiteBillboard;
  answer: Answer;
  /** Those that were searched. */
  datasets: Dataset[];
  totals: Totals | undefined;
  units: UnitSystem;
}

/** Everything known of one billboard, and why it scores as it does. */
export function BillboardDetails({
  billboard,
  answer: { request, ranking },
  datasets,
  totals,
  units,
}: BillboardDetailsProps): ReactNode {
  const { reach, cost, nearest, excludedBy, otherOffers } = billboard;
  const findSeller = (name: string): Partial<Dataset> => findByRef(datasets, "billboards", name) ?? {};
  const seller = findSeller(billboard.dataset);
  const cycle = getCycle(seller);
  const offer = { ...billboard, setupCost: findSetupCost(billboard, seller.terms) ?? null };
  const describeOther = ({ dataset, id, cost }: OtherOffer): string =>
    `${dataset}, as ${id}${cost === null ? "" : ` at ${formatRate(cost, getCycle(findSeller(dataset)), ranking.currency)}`}`;
  const parts = scoreParts({ reach, cost, radiusShare: nearest?.radiusShare }, request, ranking.ranges);
  const cpm = computeCpm(billboard);
  const isLeftover = (header: string): boolean => {
    const field = findLeftoverField(seller, header);
    return !!field && !!ranking.ranges[field] && billboard[field] === null;
  };
  const describeUnknown = (field: "reach" | "cost"): string => {
    const [, text] = billboard.extra.find(([header]) => findLeftoverField(seller, header) === field) ?? [];
    return text ? `Unknown (${text})` : "Unknown";
  };
  const withMedian = (
    field: "reach" | "cost",
    text: (value: number) => string,
    median: number | null | undefined,
  ): string => {
    const value = billboard[field];
    return value === null
      ? describeUnknown(field)
      : [text(value), againstMedian(value, median)].filter(Boolean).join(", ");
  };
  const facts: Fact[] = [
    ["Excluded", excludedBy && `${formatLength(excludedBy.distanceM, units)} from ${describeNearest(excludedBy)}`],
    [
      "Nearest place",
      nearest
        ? `${formatLength(nearest.distanceM, units)} to ${describeNearest(nearest)}`
        : "Not a match in this search",
    ],
    [
      "Its radius",
      hasOwnRadii(request) && !!nearest?.nearestPlaceRadiusM && formatLength(nearest.nearestPlaceRadiusM, units),
    ],
    ["Weekly reach", ranking.ranges.reach && withMedian("reach", formatCount, totals?.medianReach)],
    [
      `${nameCycle(cycle)} cost`,
      ranking.ranges.cost &&
        withMedian("cost", (amount) => formatMoney(toCycleRate(amount, cycle), ranking.currency), totals?.medianCost),
    ],
    ["CPM", cpm !== null && formatMoney(cpm, ranking.currency, "rate")],
    ...listStatedOffers(offer).map(
      (field): Fact => [FIELDS[field].label, showOffer(field, offer[field] ?? "", ranking.currency)],
    ),
    ["Availability", isUnconfirmed(request, billboard) && UNCONFIRMED],
    ["Also offered by", otherOffers?.map(describeOther).join("; ")],
    ["Id", billboard.id],
    ["Format", billboard.format],
    ["Vendor", billboard.vendor],
    ["Market", billboard.market],
    ["Dataset", request.billboards.length > 1 && billboard.dataset],
    ["Position", `${billboard.lat}, ${billboard.lon}`],
    ...billboard.extra.filter(([header]) => !isLeftover(header)),
  ];
  return (
    <div className="space-y-2.5">
      {parts && (
        <div className="space-y-1">
          <p className="text-xs text-muted">
            <strong className="text-[13px] font-semibold text-ink">
              Score {(parts.reach + parts.cost + parts.closeness).toFixed(1)}
            </strong>{" "}
            = {parts.reach.toFixed(1)} from reach + {parts.cost.toFixed(1)} from cost
            {!!request.closenessWeight && ` + ${parts.closeness.toFixed(1)} from closeness`}
          </p>
          <ScoreBar parts={parts} />
        </div>
      )}
      <FactList facts={facts} />
    </div>
  );
}

function showOffer(field: OfferField, value: string | number, currency: string): ReactNode {
  if (typeof value === "number") return formatMoney(value, currency);
  if (FIELDS[field].type === "dates") return describeAvailability(value);
  // Never an image, which would tell the vendor's server who is looking.
  if (field !== "photo" || !/^https?:\/\/\S+$/i.test(value)) return value;
  return (
    <a href={value} target="_blank" rel="noopener noreferrer" className="underline">
      {value}
    </a>
  );
}
