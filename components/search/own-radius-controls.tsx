import { type ReactNode, useState } from "react";
import { filterColumns } from "@/lib/filter-columns";
import { ColumnSelect } from "../filters/column-select";
import { Disclosure } from "../ui/disclosure";
import { RadiusRules } from "./radius-rules";
import type { Search } from "./use-search";

/** Gives places radii of their own, from a column or by rule. It starts open if the address has any. */
export function OwnRadiusControls({ search }: { search: Search }): ReactNode {
  const { url, change, placeSet } = search;
  const [rules, column] = [url["radius-for"], url["radius-column"] ?? ""];
  const [chosen, setOpen] = useState<boolean>();
  if (!placeSet) return null;
  const isVaried = !!column || rules.length > 0;
  const isOpen = chosen ?? isVaried;
  return (
    <>
      <div className="flex items-center justify-between gap-2 text-xs">
        <span className="text-muted">{isVaried ? "Moves only the other places" : "The same for every place"}</span>
        <Disclosure isOpen={isOpen} onChange={setOpen}>
          Vary by place
        </Disclosure>
      </div>
      {isOpen && (
        // It stays open when its last rule is removed.
        <fieldset aria-label="Radius by place" className="inset" onFocus={() => setOpen(true)}>
          <ColumnSelect
            label="Radius column"
            prompt={column ? "No column" : "From a column…"}
            className="h-7"
            columns={placeSet.extraColumns}
            column={column}
            onChange={(header) => change({ "radius-column": header || null })}
          />
          <RadiusRules key={placeSet.id} search={search} columns={filterColumns("places", [placeSet])} />
          {(rules.length > 1 || (column && rules.length > 0)) && (
            <p className="text-xs text-muted">
              A place takes {column && "its cell, or else "}the first rule that it meets.
            </p>
          )}
        </fieldset>
      )}
    </>
  );
}
