import type { ReactNode } from "react";

export type Fact = [label: string, value: ReactNode];

/** Facts with no value are left out. */
export function FactList({ facts }: { facts: Fact[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[6.5rem_minmax(0,1fr)] gap-x-2 gap-y-1 text-xs break-words">
      {facts.map(
        ([label, value], index) =>
          value && (
            // biome-ignore lint/suspicious/noArrayIndexKey: a file's header can repeat one of our labels
            <div key={index} className="contents">
              <dt className="text-muted">{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
