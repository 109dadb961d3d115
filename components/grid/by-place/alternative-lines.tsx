import type { ReactNode } from "react";
import type { NearBillboard, PlaceRow } from "@/lib/by-place";
import { formatCostChange, listConsequences } from "@/lib/describe-swap";
import { nameNumbered } from "@/lib/describe-why";
import { formatCount } from "@/lib/format";
import { billboardRef } from "@/lib/search-result";
import { toRefusal } from "../../data/failures";
import { useOperation } from "../../data/use-operation";
import type { Swapper } from "../../why/use-swap";
import { BillboardLine, TextLine, type ViewProps } from "./billboard-line";

interface AlternativeLinesProps extends ViewProps {
  place: PlaceRow;
  /** Absent to add one. */
  drop: NearBillboard | undefined;
  swapper: Swapper;
}

/** What else the plan could buy for a place, each with what a swap would do. */
export function AlternativeLines({ place, drop, swapper, ...view }: AlternativeLinesProps): ReactNode {
  const { source, currency } = view.planner;
  const { data, error, isPlaceholderData } = useOperation(
    "alternatives",
    source && { plan: source, place: place.key, drop: drop && { dataset: drop.dataset, key: drop.key } },
    { dependsOn: view.search.datasets },
  );
  if (error || !data || isPlaceholderData)
    return (
      <TextLine>
        <span aria-busy={!error}>{error ? toRefusal(error).message : "Finding alternatives…"}</span>
      </TextLine>
    );
  const { count, rows } = data;
  const purpose = data.drop ? `Instead of ${nameNumbered(data.drop)}` : "To add";
  const extent =
    count === 0
      ? "nothing else in range can be bought"
      : count > rows.length
        ? `the best ${rows.length} of ${formatCount(count)}`
        : "all that can be bought";
  return (
    <>
      <TextLine>
        <span>
          <strong className="font-semibold text-ink">{purpose}:</strong> {extent}
          {drop && view.planner.choices.has("pin", drop) && (
            <span className="text-warn">. It is pinned, and a swap lifts its pin.</span>
          )}
        </span>
      </TextLine>
      {rows.map((row) => {
        const consequences = listConsequences(row, currency);
        const traits = [row.format, row.vendor, row.facing && `facing ${row.facing}`].filter(Boolean).join(" · ");
        return (
          <BillboardLine
            key={billboardRef(row)}
            {...view}
            billboard={row}
            action={
              <>
                {formatCostChange(row.costChange, currency)}
                <button
                  type="button"
                  className="button h-6 px-2 text-xs text-accent"
                  aria-label={drop ? `Swap ${drop.id} for ${row.id}` : `Add ${row.id}`}
                  disabled={row.obstacles.length > 0 || !swapper.canSwap}
                  onClick={() => swapper.swap(row, drop)}
                >
                  {drop ? "Swap" : "Add"}
                </button>
              </>
            }
            note={
              (traits || consequences.length > 0) && (
                <>
                  <span className="text-muted">{traits && `${traits}. `}</span>
                  {consequences.map(({ text, isGood }) => (
                    <span key={text} className={isGood ? "text-good" : "text-warn"}>
                      {text}.{" "}
                    </span>
                  ))}
                </>
              )
            }
          />
        );
      })}
    </>
  );
}
