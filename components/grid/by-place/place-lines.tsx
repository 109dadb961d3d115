import type { ReactNode } from "react";
import type { NearBillboard, PlaceRow } from "@/lib/by-place";
import { CAUSES } from "@/lib/coverage";
import { namePlace } from "@/lib/describe-places";
import { formatCount } from "@/lib/format";
import { billboardRef } from "@/lib/search-result";
import { formatLength } from "@/lib/units";
import type { Swapper } from "../../why/use-swap";
import { AlternativeLines } from "./alternative-lines";
import { BillboardLine, TextLine, type ViewProps } from "./billboard-line";

/** What alternatives are shown for: the `billboardRef` of one to swap, or adding one. */
export type Slot = string;
const ADD: Slot = "add";

export const findFirstSlot = ({ cause, billboards: [first] }: PlaceRow): Slot =>
  cause || !first ? ADD : billboardRef(first);

interface PlaceLinesProps extends ViewProps {
  place: PlaceRow;
  /** The first line's first cell. */
  lead?: ReactNode;
  slot: Slot | undefined;
  onSlot(slot: Slot | undefined): void;
  swapper: Swapper;
}

/** A place's billboards, or why it has none, and in a plan the alternatives to one of them. */
export function PlaceLines({ place, lead, slot, onSlot, swapper, ...view }: PlaceLinesProps): ReactNode {
  const { billboards, count, cause, coverRadiusM } = place;
  const isPlan = view.planner.isWanted;
  const drop: NearBillboard | undefined = billboards.find((billboard) => billboardRef(billboard) === slot);
  const opener = (own: Slot, text: string, label: string): ReactNode =>
    isPlan && (
      <button
        type="button"
        className="link h-6 shrink-0 rounded px-2 aria-expanded:bg-accent-wash"
        aria-label={label}
        aria-expanded={slot === own}
        onClick={() => onSlot(slot === own ? undefined : own)}
      >
        {text}
      </button>
    );
  const canAdd = cause === "budget" || cause === "rule" || cause === "locked";
  return (
    <>
      {billboards.map((billboard, index) => (
        <BillboardLine
          key={billboardRef(billboard)}
          {...view}
          billboard={billboard}
          lead={index === 0 ? lead : undefined}
          action={opener(billboardRef(billboard), "Swap…", `Swap ${billboard.id}…`)}
        />
      ))}
      {count > billboards.length && (isPlan || slot !== undefined) && (
        <TextLine>and {formatCount(count - billboards.length)} more</TextLine>
      )}
      {(cause || count === 0) && (
        <TextLine lead={billboards.length === 0 && lead}>
          <span>
            <span className="text-warn">
              Uncovered: {CAUSES[cause ?? "no-inventory"].replace(/^./, (c) => c.toLowerCase())}.
            </span>
            {!!coverRadiusM &&
              ` The nearest that would do is ${formatLength(coverRadiusM, view.search.url.units)} away.`}
          </span>
          {canAdd && opener(ADD, "Add…", `Add a billboard for ${namePlace(place)}`)}
        </TextLine>
      )}
      {isPlan && (drop || slot === ADD) && <AlternativeLines {...view} {...{ place, drop, swapper }} />}
    </>
  );
}
