import { type ReactNode, useState } from "react";
import { findRadiusCell, type RadiusCellFault } from "@/lib/radius-cell-fault";
import { isRefusedAs } from "../data/failures";
import type { Search } from "../search/use-search";
import { labelColumn } from "./filter-labels";
import { findLostColumns } from "./lost-columns";
import { RadiusCellForm } from "./radius-cell-form";

/** The ways on from a search that was refused for a filter, a rule or a radius column. */
export function ConditionRemedies({ search }: { search: Search }): ReactNode {
  const { error, url, change, placeSet } = search;
  const [corrected, setCorrected] = useState<RadiusCellFault>();
  if (!error || !isRefusedAs(error, "invalid")) return null;
  const lost = findLostColumns(search);
  const column = url["radius-column"];
  const fault = findRadiusCell(error.message);
  const remedy = (label: string, onClick: () => void): ReactNode => (
    <button type="button" className="button max-w-full text-ink" onClick={onClick}>
      <span className="truncate">{label}</span>
    </button>
  );
  return (
    <div className="flex flex-wrap gap-1.5 empty:hidden">
      {lost.columns.length > 0 &&
        remedy(`Drop what uses ${lost.columns.map(labelColumn).join(", ")}`, () => change(lost.without))}
      {fault && placeSet?.extraColumns.includes(fault.header) && remedy("Correct the cell", () => setCorrected(fault))}
      {column &&
        (fault || error.message.includes(`"${column}"`)) &&
        remedy("Search without the column", () => change({ "radius-column": null }))}
      {corrected && placeSet && (
        <RadiusCellForm placeSet={placeSet} fault={corrected} onClose={() => setCorrected(undefined)} />
      )}
    </div>
  );
}
