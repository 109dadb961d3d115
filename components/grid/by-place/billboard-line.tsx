import type { ReactNode } from "react";
import type { NearBillboard } from "@/lib/by-place";
import { formatCount, formatMoney } from "@/lib/format";
import { billboardRef } from "@/lib/search-result";
import { formatLength } from "@/lib/units";
import type { BriefProps } from "../../plan/use-planner";
import { type Focus, isSameSite } from "../../search/use-focus";

export type ViewProps = BriefProps & { focus: Focus };

/** In a narrow container the figures fold into a line under the name. */
export const LINE =
  "grid grid-cols-[minmax(0,1fr)_auto] items-center *:min-w-0 *:px-2 @[52rem]:grid-cols-[minmax(10rem,1.15fr)_minmax(8rem,1.1fr)_8.75rem_5.75rem_4.5rem_4.75rem_9rem]";
export const FIGURE = "text-right tabular-nums @max-[52rem]:hidden";
const UNDER_NAME = "col-span-full @[52rem]:col-start-2";

interface BillboardLineProps extends ViewProps {
  billboard: NearBillboard;
  /** The first cell. */
  lead?: ReactNode;
  action?: ReactNode;
  note?: ReactNode;
}

export function BillboardLine({
  search,
  planner,
  focus,
  billboard,
  lead,
  action,
  note,
}: BillboardLineProps): ReactNode {
  const { id, name, number, reach, price, cpm, distanceM } = billboard;
  const { currency } = planner;
  const figures = {
    " weekly impressions": reach === null ? "" : formatCount(reach),
    "": price === null ? "" : formatMoney(price, currency),
    " CPM": cpm === null ? "" : formatMoney(cpm, currency, "rate"),
    " away": formatLength(distanceM, search.url.units).replace(" ", "\u00a0"),
  };
  const isSelected =
    isSameSite(focus.site, billboard) && (focus.picked ?? billboardRef(billboard)) === billboardRef(billboard);
  return (
    <tr
      className={`${LINE} ${isSelected ? "bg-accent-wash" : isSameSite(focus.hovered, billboard) ? "bg-sunken" : ""}`}
      onMouseEnter={() => focus.hover(billboard)}
      onMouseLeave={() => focus.hover(undefined)}
    >
      {lead ?? <td className="@max-[52rem]:hidden" />}
      <td>
        <button
          type="button"
          aria-current={isSelected || undefined}
          title={`${name} ${id}`}
          className="flex h-7.5 w-full items-center gap-2 text-left -outline-offset-2"
          onClick={() => focus.select(billboard, billboardRef(billboard))}
        >
          {number !== undefined && (
            <span className="min-w-6 shrink-0 rounded-full bg-accent-wash px-1.5 text-center text-[11px] font-semibold text-accent tabular-nums">
              {formatCount(number)}
            </span>
          )}
          {name && <span className="truncate">{name}</span>}
          <span className={`truncate ${name ? "max-w-1/2 shrink-0 text-muted" : ""}`}>{id}</span>
        </button>
      </td>
      {Object.entries(figures).map(([label, text]) => (
        <td key={label} className={FIGURE}>
          {text || <span className="text-muted">–</span>}
        </td>
      ))}
      <td className="flex items-center justify-end gap-2 whitespace-nowrap tabular-nums">{action}</td>
      <td className="col-span-full -mt-1 pb-1.5 text-muted @[52rem]:hidden">
        {Object.entries(figures)
          .flatMap(([label, text]) => (text ? text + label : []))
          .join(" · ")}
      </td>
      {note && <td className={`${UNDER_NAME} -mt-1 pb-1.5`}>{note}</td>}
    </tr>
  );
}

/** A line of text under the billboards' names. */
export function TextLine({ lead, children }: { lead?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <tr className={LINE}>
      {lead}
      <td className={`${UNDER_NAME} flex min-h-7.5 items-center justify-between gap-2 text-muted`}>{children}</td>
    </tr>
  );
}
