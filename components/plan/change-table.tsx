import type { ReactNode } from "react";
import { formatCount } from "@/lib/format";
import type { PlanChanges } from "@/lib/plan-revision";
import { PAGE_SIZE } from "@/lib/search-request";
import { usePaging } from "../results/pager";
import { listChangeRows } from "./list-change-rows";

export const summariseChanges = ({ dropped, added, kept, repriced = [] }: PlanChanges): string =>
  `${formatCount(dropped.length)} to release, ${formatCount(added.length)} to hold, ${formatCount(kept)} kept${repriced.length > 0 ? ` (${formatCount(repriced.length)} repriced)` : ""}`;

const COLOURS: Record<string, string> = { Hold: "text-good", Release: "text-bad" };

interface ChangeTableProps {
  changes: PlanChanges;
  /** Of the earlier plan and the later. */
  currencies: [string, string];
}

/** From one plan to another, vendor by vendor: what to release and what to hold, and why. */
export function ChangeTable({ changes, currencies }: ChangeTableProps): ReactNode {
  const { page, pager } = usePaging(summariseChanges(changes));
  const rows = listChangeRows(changes, currencies);
  if (rows.length === 0) return null;
  const shown = rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  return (
    <div className="-mx-4">
      <table aria-label="Changes" className="w-full text-left [&_tr>:first-child]:pl-4 [&_tr>:last-child]:pr-4">
        <thead className="sr-only">
          <tr>
            <th>Action</th>
            <th>Billboard and reason</th>
            <th>Price</th>
          </tr>
        </thead>
        {[...new Set(shown.map((row) => row.vendor))].map((vendor) => (
          <tbody key={vendor} className="align-baseline *:border-t *:border-line [&_td]:py-1.5">
            <tr>
              <th
                scope="rowgroup"
                colSpan={3}
                className="bg-sunken py-1 text-xs font-semibold wrap-anywhere text-muted"
              >
                {vendor}
              </th>
            </tr>
            {shown
              .filter((row) => row.vendor === vendor)
              .map(({ key, action, id, name, why, price }) => (
                <tr key={key}>
                  <td className={`w-20 text-xs font-semibold ${COLOURS[action] ?? ""}`}>{action}</td>
                  <td className="wrap-anywhere">
                    <span className="font-medium">{[id, name].filter(Boolean).join(" · ")}</span>{" "}
                    <span className="block text-xs text-muted">{why}</span>
                  </td>
                  <td className="pl-2 text-right whitespace-nowrap">{price}</td>
                </tr>
              ))}
          </tbody>
        ))}
      </table>
      {pager(rows.length)}
    </div>
  );
}
