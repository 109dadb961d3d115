import type { ReactNode } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import { hasOwnRadii } from "@/lib/radius-rule";
import { formatLength } from "@/lib/units";
import type { Answer } from "../data/use-answer";
import { useOperation } from "../data/use-operation";
import type { Search } from "../search/use-search";
import { Loaded } from "../ui/loaded";
import { Segmented } from "../ui/segmented";
import { SyntheticBadge } from "../ui/synthetic-badge";
import { useIsWide } from "../ui/use-media-query";
import { FunnelTab } from "./funnel-tab";
import { GridTab } from "./grid-tab";
import { IndexesTab } from "./indexes-tab";
import { InspectTab } from "./inspect-tab";
import { LabKey } from "./lab-key";
import { RingFix } from "./ring-fix";
import { LAB_TABS, type Lab } from "./use-lab";
import { WorstTab } from "./worst-tab";

interface LabPanelProps {
  search: Search;
  answer: Answer;
  lab: Lab;
  onGo(at: LatLon): void;
}

const TABS = LAB_TABS.map((tab) => ({ value: tab, label: tab }));

export function LabPanel({ search, answer: { question, ranking }, lab, onGo }: LabPanelProps): ReactNode {
  const { tab } = lab;
  const missed = search.totals.data?.missed ?? 0;
  const loses = missed > 0 || !!lab.inspection.data?.counts.missed;
  const worst = useOperation("labWorst", tab === "Worst" || loses ? question : undefined);
  const grid = useOperation("labGrid", tab === "Grid" ? { ...question, ring: undefined } : undefined);
  const funnel = useOperation("labFunnel", tab === "Funnel" ? question : undefined);
  const isWide = useIsWide();
  return (
    <div className="space-y-3 p-3">
      <Segmented
        label="Lab view"
        options={TABS}
        value={tab}
        className="h-8"
        onChange={(chosen) => lab.change({ tab: chosen })}
      />
      {ranking.synthetic && <SyntheticBadge />}
      {loses && <RingFix {...{ search, ranking, worst }} inspection={lab.inspection.data} />}
      {hasOwnRadii(question) && (tab === "Inspect" || tab === "Indexes") && (
        <p className="text-xs text-muted">
          The probe has one radius, {formatLength(question.radiusM, search.url.units)}, even on a place that has its
          own. Worst, Grid and Funnel use each place's radius.
        </p>
      )}
      {tab === "Inspect" && (
        <Loaded query={lab.inspection} waiting="Click the map to drop a probe.">
          {(inspection) => <InspectTab inspection={inspection} search={search} />}
        </Loaded>
      )}
      {tab === "Inspect" && !isWide && (
        <LabKey question={question} cell={lab.inspection.data?.cells[0]?.cell} className="inset" />
      )}
      {tab === "Worst" && <Loaded query={worst}>{(cases) => <WorstTab worst={cases} onPick={onGo} />}</Loaded>}
      {tab === "Grid" && (
        <Loaded query={grid}>{(squares) => <GridTab grid={squares} ring={ranking} onPick={search.change} />}</Loaded>
      )}
      {tab === "Indexes" && (
        <Loaded query={lab.indexes} waiting="Building a sorted copy for each index…">
          {(runs) => <IndexesTab runs={runs} shown={lab.index} onShow={(index) => lab.change({ index })} />}
        </Loaded>
      )}
      {tab === "Funnel" && <Loaded query={funnel}>{(stages) => <FunnelTab funnel={stages} />}</Loaded>}
    </div>
  );
}
