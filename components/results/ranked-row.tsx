import { memo, type ReactNode, useEffect, useRef } from "react";
import type { Dataset } from "@/lib/dataset";
import { findSetupCost, formatRate, listCautions } from "@/lib/describe-offer";
import { nameNearest } from "@/lib/describe-places";
import { isUnconfirmed } from "@/lib/flight";
import { formatCompact, formatCount, formatMoney } from "@/lib/format";
import type { LatLon } from "@/lib/geo/bounds";
import { scoreParts } from "@/lib/score";
import { billboardRef, type RankedBillboard } from "@/lib/search-result";
import { getCycle } from "@/lib/terms";
import { formatLength, type UnitSystem } from "@/lib/units";
import type { Answer } from "../data/use-answer";
import { OfferNotes } from "./offer-notes";
import { againstMedian, ScoreBar } from "./score-bar";

interface RankedRowProps {
  billboard: RankedBillboard;
  answer: Answer;
  dataset: Dataset | undefined;
  medianReach: number | null | undefined;
  medianCost: number | null | undefined;
  units: UnitSystem;
  isHovered: boolean;
  isSelected: boolean;
  onHover(site: LatLon | undefined): void;
  onSelect(site: LatLon, picked: string): void;
}

export const RankedRow = memo(function RankedRow(props: RankedRowProps): ReactNode {
  const { billboard, answer, dataset, units, isHovered, isSelected, onHover, onSelect } = props;
  const { rank, id, name, reach, cost, score } = billboard;
  const { ranges, currency } = answer.ranking;
  const parts = scoreParts(billboard, answer.request, ranges);
  const setupCost = findSetupCost(billboard, dataset?.terms);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isSelected) row.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);

  return (
    <li ref={row} className="border-t border-line [contain-intrinsic-size:auto_5rem] [content-visibility:auto]">
      <button
        type="button"
        aria-current={isSelected}
        data-hovered={isHovered}
        className="grid w-full grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-x-2.5 gap-y-0.5 px-4 py-2.5 text-left -outline-offset-2 aria-[current=true]:bg-accent-wash! data-[hovered=true]:bg-sunken"
        onPointerEnter={() => onHover(billboard)}
        onPointerLeave={() => onHover(undefined)}
        onFocus={() => onHover(billboard)}
        onBlur={() => onHover(undefined)}
        onClick={() => onSelect(billboard, billboardRef(billboard))}
      >
        <span className="row-span-2 grid h-6 min-w-6 place-items-center self-start rounded-full bg-ink px-1 text-[11px] font-semibold text-panel">
          {formatCount(rank)}
        </span>
        <span className="truncate">
          <span className="font-semibold">{name || id}</span>{" "}
          <span className="text-xs text-muted">{[billboard.format, billboard.market].filter(Boolean).join(" · ")}</span>
        </span>
        <span className="text-right font-semibold">{score?.toFixed(1)}</span>
        <span className="truncate text-xs text-muted">
          {!!answer.request.closenessWeight && (
            <span className="mr-1 mb-px inline-block size-1.5 rounded-full bg-place" />
          )}
          {formatLength(billboard.distanceM, units)} from {nameNearest(billboard)}
          {name && ` · ${id}`}
        </span>
        {parts ? <ScoreBar parts={parts} className="w-12" /> : <span />}
        <span className="col-span-2 col-start-2 grid grid-cols-[minmax(8.5rem,auto)_minmax(0,1fr)] gap-1.5 text-xs empty:hidden">
          {ranges.reach && (
            <Term
              dot="bg-accent"
              value={reach === null ? "Reach unknown" : `${formatCompact(reach)}/wk`}
              note={reach === null ? "" : againstMedian(reach, props.medianReach)}
            />
          )}
          {ranges.cost && (
            <Term
              dot="bg-cost"
              value={cost === null ? "Cost unknown" : formatRate(cost, getCycle(dataset ?? {}), currency)}
              note={cost === null ? "" : againstMedian(cost, props.medianCost)}
            />
          )}
        </span>
        <OfferNotes
          className="col-span-2 col-start-2"
          facts={[!!setupCost && `Set-up ${formatMoney(setupCost, currency)}`]}
          cautions={listCautions(isUnconfirmed(answer.request, billboard), billboard.otherOffers)}
        />
      </button>
    </li>
  );
});

function Term({ dot, value, note }: Record<"dot" | "value" | "note", string>): ReactNode {
  return (
    <span className="flex items-center gap-1 whitespace-nowrap">
      <span className={`size-1.5 shrink-0 rounded-full ${dot}`} />
      {value} <span className="truncate text-[11px] text-muted">{note}</span>
    </span>
  );
}
