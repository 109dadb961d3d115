import type { ReactNode } from "react";
import { formatCompact, formatCount } from "@/lib/format";
import type { IndexRun } from "@/lib/lab";

export function IndexesTab({
  runs,
  shown,
  onShow,
}: {
  runs: IndexRun[];
  shown: number;
  onShow(index: number): void;
}): ReactNode {
  const brief = (count: number): string => (count < 10_000 ? formatCount(count) : formatCompact(count));
  return (
    <>
      <p className="text-muted">
        The same probe and radius, each on a copy of the billboards sorted by its own key. Pick one to draw it.
      </p>
      <table className="w-full text-right text-xs [&_td]:pl-1.5">
        <thead className="align-bottom text-[11px] text-muted [&_th+th]:pl-1.5 [&_th]:font-medium">
          <tr>
            <th className="text-left">Index</th>
            <th>Candi&shy;dates</th>
            <th>Missed</th>
            <th>Rows read</th>
            <th>Gran&shy;ules</th>
            <th>ms</th>
          </tr>
        </thead>
        <tbody>
          {runs.map((run, index) => (
            <tr key={run.name} className="border-t border-line">
              <th scope="row" className="text-left font-medium">
                <label className="flex min-h-8 cursor-pointer items-center gap-1.5" title={`Sort key: ${run.sortKey}`}>
                  <input type="radio" name="index" checked={index === shown} onChange={() => onShow(index)} />
                  {run.name}
                </label>
              </th>
              <td>{brief(run.candidates)}</td>
              <td className={run.missed ? "font-semibold text-bad" : ""}>{brief(run.missed)}</td>
              <td>{brief(run.rowsRead)}</td>
              <td>{brief(run.granulesRead)}</td>
              <td>{run.ms.toFixed(1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
