import { type ReactNode, useState } from "react";
import { formatCount } from "@/lib/format";
import type { PlanChanges } from "@/lib/plan-revision";
import { listChangeRows } from "./list-change-rows";

const STEP = 100;
const TINTS = {
  Release: "bg-bad/10 text-bad",
  Hold: "bg-good/10 text-good",
  Repriced: "bg-warn-wash text-warn",
};

interface ComparedChangesProps {
  changes: PlanChanges;
  /** Of the earlier plan and the later. */
  currencies: [string, string];
}

/** Each billboard that differs between two plans, on a line of its own, by vendor. */
export function ComparedChanges({ changes, currencies }: ComparedChangesProps): ReactNode {
  const [count, setCount] = useState(STEP);
  const rows = listChangeRows(changes, currencies);
  if (rows.length === 0) return null;
  return (
    <section
      aria-label="List of changes"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className="max-h-80 overflow-auto border-t border-line -outline-offset-2"
    >
      <table
        aria-label="Changes"
        className="w-full text-left text-xs [&_:is(th,td)]:px-2 [&_:is(th,td)]:py-1.5 [&_tr>:first-child]:pl-4 [&_tr>:last-child]:pr-4"
      >
        <thead className="sticky top-0 bg-sunken text-muted [&_th]:font-medium">
          <tr>
            <th>Action</th>
            <th>Billboard</th>
            <th className="max-sm:hidden">Vendor</th>
            <th className="max-sm:hidden">Reason</th>
            <th className="text-right">Price</th>
          </tr>
        </thead>
        <tbody className="align-baseline *:border-t *:border-line">
          {rows.slice(0, count).map(({ key, action, id, name, vendor, why, price }) => (
            <tr key={key}>
              <td className="w-px">
                <span className={`rounded-full px-2 py-0.5 font-medium ${TINTS[action]}`}>{action}</span>
              </td>
              <td className="wrap-anywhere">
                <span className="font-medium">{id}</span> <span className="text-muted">{name}</span>
                <span className="block text-muted sm:hidden">
                  {vendor} · {why}
                </span>
              </td>
              <td className="wrap-anywhere max-sm:hidden">{vendor}</td>
              <td className="text-muted max-sm:hidden">{why}</td>
              <td className="text-right whitespace-nowrap tabular-nums">{price}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > count && (
        <button
          type="button"
          className="link w-full border-t border-line py-2 text-xs"
          onClick={() => setCount(2 * count)}
        >
          Show more: {formatCount(count)} of {formatCount(rows.length)} are listed
        </button>
      )}
    </section>
  );
}
