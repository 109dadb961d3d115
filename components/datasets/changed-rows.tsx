import type { ReactNode } from "react";
import { FIELDS } from "@/lib/fields";
import { formatCount, formatMoney } from "@/lib/format";
import type { ImportChanges } from "@/lib/import-report";

export const CHANGE_LABELS = { new: "New", gone: "Gone", repriced: "Repriced", moved: "Moved", changed: "Changed" };
export const CHANGES = Object.keys(CHANGE_LABELS) as (keyof typeof CHANGE_LABELS)[];

interface ChangedRowsProps {
  changes: ImportChanges;
  /** The dataset's currency before the replacement, and after it. */
  before: string;
  after: string;
}

export function ChangedRows({ changes, before, after }: ChangedRowsProps): ReactNode {
  const { examples } = changes;
  if (examples.length === 0) return null;
  const unlisted = CHANGES.reduce((sum, change) => sum + changes[change], -examples.length);
  const hasCosts = examples.some((row) => row.costBefore || row.costAfter || row.setupBefore || row.setupAfter);
  return (
    <table aria-label="Changed rows" className="rows-table w-full">
      <thead>
        <tr>
          <th>Change</th>
          <th className="w-full">Id and name</th>
          {hasCosts && <th className="text-right">Cost before</th>}
          {hasCosts && <th className="text-right">After</th>}
        </tr>
      </thead>
      <tbody className="align-top">
        {examples.map(({ change, id, name, costBefore, costAfter, setupBefore, setupAfter, fields, rejection }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: ids can repeat
          <tr key={at}>
            <td>{CHANGE_LABELS[change]}</td>
            <td className="max-w-0 truncate" title={`${id} ${name}`}>
              <span className="font-medium">{id}</span> <span className="text-muted">{name}</span>
              <div className="whitespace-normal text-muted">
                {rejection ? `Line ${rejection.line} is rejected.` : fields?.map((key) => FIELDS[key].label).join(", ")}
              </div>
            </td>
            {hasCosts && (
              <td className="text-right text-muted">
                {change !== "new" && <Price cost={costBefore} setup={setupBefore} currency={before} />}
              </td>
            )}
            {hasCosts && (
              <td className="text-right">
                {change !== "gone" && <Price cost={costAfter} setup={setupAfter} currency={after} />}
              </td>
            )}
          </tr>
        ))}
        {unlisted > 0 && (
          <tr>
            <td colSpan={hasCosts ? 4 : 2} className="text-muted">
              …and {formatCount(unlisted)} more.
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

type Amount = number | null | undefined;

function Price({ cost, setup, currency }: { cost: Amount; setup: Amount; currency: string }): ReactNode {
  return (
    <>
      {cost !== undefined && (cost === null ? "Unknown" : formatMoney(cost, currency))}
      {setup !== undefined && (
        <div>{setup === null ? "No set-up cost" : `+ ${formatMoney(setup, currency)} set-up`}</div>
      )}
    </>
  );
}
