import type { ReactNode } from "react";
import { formatCount } from "@/lib/format";
import type { Funnel } from "@/lib/lab";
import { CopyButton } from "../ui/copy-button";

export function FunnelTab({ funnel: { stages, sql, explain } }: { funnel: Funnel }): ReactNode {
  const widest = Math.log10((stages[0]?.count ?? 0) + 10);
  const code = (label: string, text: string): ReactNode => (
    <textarea
      readOnly
      aria-label={label}
      wrap="off"
      value={text}
      className="h-44 w-full rounded-lg bg-sunken p-2 font-mono text-[11px]"
    />
  );
  return (
    <>
      <ol aria-label="Funnel" className="space-y-2.5">
        {stages.map(({ name, count, ms }) => (
          <li key={name} className="space-y-1">
            <p className="flex items-baseline gap-2">
              {name} <span className="grow text-xs text-muted">counted in {formatCount(ms)} ms</span>{" "}
              <strong className="font-semibold">{formatCount(count)}</strong>
            </p>
            <div
              className="mx-auto h-2.5 rounded-full bg-accent"
              style={{ width: `${(100 * Math.log10(count + 1)) / widest}%` }}
            />
          </li>
        ))}
      </ol>
      <p className="text-xs text-muted">
        Bars are on a log scale. A candidate pair is a place and a billboard in its ring.
      </p>
      <div className="flex items-center justify-between">
        <h3 className="eyebrow">SQL for the matches</h3>
        <CopyButton text={sql} />
      </div>
      {code("SQL", sql)}
      <h3 className="eyebrow">Explain</h3>
      {code("Explain", explain)}
    </>
  );
}
