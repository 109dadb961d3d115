import { type ReactNode, useState } from "react";
import type { BreakdownRow, ExcludedBillboard, UncoveredPlace } from "@/lib/coverage";
import { describeNearest } from "@/lib/describe-places";
import { counted, formatCount } from "@/lib/format";
import { hasOwnRadii } from "@/lib/radius-rule";
import { PAGE_SIZE } from "@/lib/search-request";
import { billboardRef } from "@/lib/search-result";
import { formatLength } from "@/lib/units";
import type { Answer } from "../data/use-answer";
import { useOperation } from "../data/use-operation";
import { usePaging } from "../results/pager";
import type { Search } from "../search/use-search";
import { Loaded } from "../ui/loaded";
import { Segmented } from "../ui/segmented";
import { useVersus } from "../versus/use-versus";
import { VersusSection } from "../versus/versus-section";
import { CoverageCurve } from "./coverage-curve";
import { ListButton, UncoveredList } from "./uncovered-list";

const LISTS = ["Uncovered", "Markets", "Vendors", "Excluded"] as const;

interface CoverageTabProps {
  search: Search;
  answer: Answer;
  onPickPlace(place: UncoveredPlace): void;
  /** Without it there is no list of excluded billboards, which holds their rates. */
  onPickBillboard?(billboard: ExcludedBillboard): void;
}

export function CoverageTab({ search, answer, onPickPlace, onPickBillboard }: CoverageTabProps): ReactNode {
  const { question, ranking } = answer;
  const { units } = search.url;
  const [list, setList] = useState<(typeof LISTS)[number]>("Uncovered");
  const { page, pager } = usePaging(JSON.stringify([question, list]));
  const paged = { question, offset: (page - 1) * PAGE_SIZE };
  const uncovered = useOperation("uncoveredPlaces", list === "Uncovered" ? paged : undefined);
  const excluded = useOperation("excludedBillboards", list === "Excluded" ? paged : undefined);
  const breakdown = useOperation("coverageBreakdown", list === "Markets" || list === "Vendors" ? question : undefined);
  const { versus } = useVersus(search);
  return (
    <>
      <VersusSection search={search} answer={answer} />
      <div className="space-y-2 border-t border-line p-3 pt-4 pb-0">
        {!versus && <CoverageCurve search={search} answer={answer} className="h-20" />}
        {hasOwnRadii(question) && (
          <p className="text-xs text-muted">Along the curve, places with their own radius keep it.</p>
        )}
        <Segmented
          label="Coverage lists"
          options={LISTS.filter((value) => onPickBillboard || value !== "Excluded").map((value) => ({
            value,
            label: value,
          }))}
          value={list}
          onChange={setList}
        />
        {list === "Uncovered" && (
          <Loaded query={uncovered}>
            {({ total, rows }) => (
              <>
                <p className="text-xs text-muted">
                  {total === 0
                    ? "Every place is covered."
                    : `${counted(total, "place")} uncovered, the easiest to cover first.`}
                </p>
                <UncoveredList places={rows} units={units} onPick={onPickPlace} />
                <div>{pager(total)}</div>
              </>
            )}
          </Loaded>
        )}
        {(list === "Markets" || list === "Vendors") && (
          <Loaded query={breakdown}>
            {({ markets, vendors }) => <Bars rows={list === "Markets" ? markets : vendors} places={ranking.places} />}
          </Loaded>
        )}
        {list === "Excluded" && (
          <Loaded query={excluded}>
            {({ total, rows }) => (
              <>
                <p className="text-xs text-muted">{counted(total, "billboard")} in range but excluded.</p>
                <ul aria-label="Excluded billboards" className="-mx-3">
                  {rows.map((row) => (
                    <ListButton
                      key={billboardRef(row)}
                      title={[row.name, row.id].filter(Boolean).join(" · ")}
                      note={`${formatLength(row.distanceM, units)} from ${describeNearest(row)}`}
                      onClick={() => onPickBillboard?.(row)}
                    />
                  ))}
                </ul>
                <div>{pager(total)}</div>
              </>
            )}
          </Loaded>
        )}
      </div>
    </>
  );
}

function Bars({ rows, places }: { rows: BreakdownRow[]; places: number }): ReactNode {
  return (
    <ul aria-label="Breakdown" className="space-y-2 pb-4">
      <li className="text-muted">
        {rows.length > 0 ? "The largest, with the places that each covers." : "The data names none."}
      </li>
      {rows.map(({ label, covered, matched, places: own = places }) => (
        <li key={label} className="space-y-1">
          <p className="flex items-baseline gap-2">
            <span className="truncate font-medium">{label}</span>
            <span className="grow text-xs whitespace-nowrap text-muted">
              {matched !== undefined && counted(matched, "billboard")}
            </span>
            <span className="whitespace-nowrap">
              {formatCount(covered)} of {formatCount(own)}
            </span>
          </p>
          <div className="h-1.5 rounded-full bg-line">
            <div className="h-full rounded-full bg-place" style={{ width: `${(100 * covered) / own}%` }} />
          </div>
        </li>
      ))}
    </ul>
  );
}
